/// An enum that is stored as each variant's place in a list. Implement it with [`variants!`](crate::variants).
pub trait Variants: Sized {
    const COUNT: usize;

    fn place(&self) -> usize;

    /// The variant at `place`, with a default field if it has one.
    fn at_place(place: usize) -> Option<Self>;
}

/// Implements [`Variants`], or a trait of the same shape, from the list. It expands to a `match`, so
/// a variant that the list lacks does not compile.
#[macro_export]
macro_rules! variants {
    ($trait:ident for $type:ident: $($variant:ident $(($field:ty))?),*) => {
        const _: () = {
            enum Place { $($variant),* }

            impl $trait for $type {
                const COUNT: usize = [$(Place::$variant),*].len();

                fn place(&self) -> usize {
                    match self { $($type::$variant { .. } => Place::$variant as usize),* }
                }

                fn at_place(place: usize) -> Option<Self> {
                    $(if place == Place::$variant as usize {
                        return Some($type::$variant $((<$field>::default()))?);
                    })*
                    None
                }
            }
        };
    };
}
