use bytemuck::Pod;
use ggez::graphics::WgpuContext;
use wgpu::{Buffer, BufferDescriptor, BufferSlice, BufferUsages, Device};

const FIRST_SIZE: u64 = 1 << 16;

/// A buffer that is written anew each frame, and replaced only when it is outgrown.
pub struct Stream {
    buffer: Buffer,
}

impl Stream {
    pub fn new(device: &Device, usage: BufferUsages) -> Stream {
        Stream { buffer: new_buffer(device, usage, FIRST_SIZE) }
    }

    pub fn fill(&mut self, wgpu: &WgpuContext, items: &[impl Pod]) {
        let size = size_of_val(items) as u64;
        if size > self.buffer.size() {
            self.buffer = new_buffer(&wgpu.device, self.buffer.usage(), size.next_power_of_two());
        }
        wgpu.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(items));
    }

    pub fn slice(&self) -> BufferSlice<'_> {
        self.buffer.slice(..)
    }
}

pub fn new_buffer(device: &Device, usage: BufferUsages, size: u64) -> Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    device.create_buffer(&BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}
