//! What lies over a screen: a prompt, a form, a page to read, a plan, or an import to review.

pub mod form;
pub mod help;
pub mod import_review;
pub mod invitation;
pub mod page;
pub mod plan;
pub mod prompt;
