//! What the page can ask. None of it changes anything.

use std::sync::Arc;

use hyper::StatusCode;
use serde::Deserialize;
use tokio::sync::oneshot;

use super::item_menu::{self, Step};
use super::menu::Asker;
use super::play::{self, Topic};
use super::{screens, typed_menus};
use crate::model::Id;
use crate::refusal::{Cause, Refusal};
use crate::table::host::published::Published;
use crate::table::host::responses::{self, Response};
use crate::table::invites::Invite;

/// `who` is a carrier: the one to show, or the character that the player is acting as.
#[derive(Deserialize)]
#[serde(tag = "about", rename_all = "snake_case")]
pub enum Question {
    Table,
    Sheet {
        who: Id,
    },
    Item {
        who: Id,
        item: Id,
        #[serde(default)]
        step: Step,
        /// How many of the stack, as it was typed. It may be empty.
        #[serde(default)]
        typed: String,
    },
    Add {
        who: Id,
        typed: String,
    },
    Pay {
        who: Id,
        typed: String,
    },
    HitPoints {
        who: Id,
        typed: String,
    },
    Play {
        who: Id,
        topic: Topic,
        typed: String,
    },
}

/// The rules are worked out on another thread, so that the server goes on serving.
pub async fn answer(published: Arc<Published>, invite: Invite, question: Question) -> Response {
    let (reply, response) = oneshot::channel();
    tokio::task::spawn_blocking(move || {
        // Questions whose connections have closed must not pile up ahead of other players'.
        if !reply.is_closed() {
            let _ = reply.send(work_out(&published, &invite, question));
        }
    });
    response.await.unwrap_or_else(|_| {
        let message = "The host could not answer that.";
        responses::refusal(StatusCode::SERVICE_UNAVAILABLE, Cause::Unreachable, message)
    })
}

fn work_out(published: &Published, invite: &Invite, question: Question) -> Response {
    if published.is_broken {
        let message = "A file of the party has a mistake, which the GM must mend first.";
        return responses::result(Err::<(), _>(Refusal::because(Cause::Unreadable, message)));
    }
    let asker = &Asker {
        state: &published.state,
        player: published.player(invite),
    };
    match question {
        Question::Table => responses::json(StatusCode::OK, &screens::table(asker)),
        Question::Sheet { who } => responses::result(screens::sheet(asker, who)),
        Question::Item {
            who,
            item,
            step,
            typed,
        } => responses::result(item_menu::menu(asker, who, item, step, typed.trim())),
        Question::Add { who, typed } => responses::result(typed_menus::add(asker, who, &typed)),
        Question::Pay { who, typed } => {
            responses::result(typed_menus::pay(asker, who, typed.trim()))
        }
        Question::Play { who, topic, typed } => {
            responses::result(play::menu(asker, who, topic, &typed))
        }
        Question::HitPoints { who, typed } => {
            responses::result(typed_menus::hit_points(asker, who, typed.trim()))
        }
    }
}
