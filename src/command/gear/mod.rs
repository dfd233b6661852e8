//! Commands about gear: adding, moving, wearing, dropping and removing it.

pub mod arrive;
pub mod charges;
pub mod dropping;
pub mod ground;
pub mod item_keys;
pub mod items;
pub mod merge_stacks;
pub mod moving;
pub mod pack;
pub mod remember;
pub mod removal;
pub mod restock;
pub mod stacks;
pub mod wearing;
