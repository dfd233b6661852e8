//! What lies over a screen: a prompt, a form, a page to read, or a plan.

pub mod form;
pub mod page;
pub mod plan;
pub mod prompt;
