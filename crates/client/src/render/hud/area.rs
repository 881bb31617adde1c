use glam::Vec2;

/// An upright rectangle of the HUD.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub top_left: Vec2,
    pub size: Vec2,
}

impl Area {
    pub fn new(left: f32, top: f32, width: f32, height: f32) -> Area {
        Area { top_left: Vec2::new(left, top), size: Vec2::new(width, height) }
    }

    pub fn around(centre: Vec2, size: Vec2) -> Area {
        Area { top_left: centre - size / 2.0, size }
    }

    pub fn centre(self) -> Vec2 {
        self.top_left + self.size / 2.0
    }

    pub fn bottom_right(self) -> Vec2 {
        self.top_left + self.size
    }

    /// Measured from the top left corner.
    pub fn at(self, x: f32, y: f32) -> Vec2 {
        self.top_left + Vec2::new(x, y)
    }

    /// On the upright line through the centre, so far below the top.
    pub fn middle(self, y: f32) -> Vec2 {
        self.at(self.size.x / 2.0, y)
    }

    /// Measured from the top left corner.
    pub fn part(self, x: f32, y: f32, width: f32, height: f32) -> Area {
        Area { top_left: self.at(x, y), size: Vec2::new(width, height) }
    }

    pub fn grown(self, margin: f32) -> Area {
        Area::around(self.centre(), self.size + 2.0 * margin)
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.top_left).all() && point.cmple(self.bottom_right()).all()
    }

    pub fn encloses(self, other: Area) -> bool {
        self.contains(other.top_left) && self.contains(other.bottom_right())
    }

    pub fn overlaps(self, other: Area) -> bool {
        (self.centre() - other.centre()).abs().cmplt((self.size + other.size) / 2.0).all()
    }

    /// How far along a line it enters and leaves, if it meets the area at all.
    pub fn crossing(self, from: Vec2, way: Vec2) -> Option<(f32, f32)> {
        let [near, far] = [self.top_left, self.bottom_right()].map(|corner| (corner - from) / way);
        let (entry, exit) = (near.min(far).max_element(), near.max(far).min_element());
        (entry <= exit).then_some((entry, exit))
    }
}
