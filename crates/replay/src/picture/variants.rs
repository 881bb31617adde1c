/// Implements a trait that stores an enum as each variant's place in a list. It expands to a `match`,
/// so a variant that the list lacks does not compile.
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

pub(super) use variants;
