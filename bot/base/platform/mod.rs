//! All that differs between Windows, macOS and Linux.

mod folders;
mod private;
mod stop;

pub use folders::{Flavour, Machine, child, name_of};
pub use private::{Readers, create_private_file, create_private_folder, replace_file};
pub use stop::told_to_stop;
