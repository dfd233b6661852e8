//! Containers in the order that they are tried, with a quick way past those that are too full.

use crate::model::Id;

/// The room on each scale. `None` where a container has left.
type RoomLeft = Option<Vec<f64>>;

/// A container, and where it stands in a [`Queue`].
pub struct Queued {
    pub position: usize,
    pub container: Id,
}

/// A binary tree in layers: the first has each container's room, and each node of the next has
/// the larger rooms of the two below it. A search skips every subtree whose root has too little.
///
/// The rooms are upper bounds, so a container that is found may still take nothing. Positions
/// never change: one that leaves stays in the queue, with no room.
#[derive(Default)]
pub struct Queue {
    containers: Vec<Id>,
    layers: Vec<Vec<RoomLeft>>,
}

impl Queue {
    /// Adds a container at the end, and returns its position.
    pub fn push(&mut self, container: Id, room: Vec<f64>) -> usize {
        let position = self.containers.len();
        self.containers.push(container);
        self.set_room(position, Some(room));
        position
    }

    pub fn set_room(&mut self, position: usize, mut room: RoomLeft) {
        let mut node = position;
        // The update runs from the leaf up to the root, and grows the tree where it needs to.
        for height in 0.. {
            if height == self.layers.len() {
                self.layers.push(Vec::new());
            }
            let layer = &mut self.layers[height];
            if node == layer.len() {
                layer.push(None);
            }
            layer[node] = room;
            if layer.len() == 1 {
                return;
            }
            node /= 2;
            room = larger(&layer[2 * node], layer.get(2 * node + 1).unwrap_or(&None));
        }
    }

    /// The first container at or after `from` that has as much room as is `needed`.
    pub fn first_with_room(&self, from: usize, needed: &[f64]) -> Option<Queued> {
        let top = self.layers.len().checked_sub(1)?;
        let position = self.search(top, 0, from, needed)?;
        Some(Queued {
            position,
            container: self.containers[position],
        })
    }

    fn search(&self, height: usize, node: usize, from: usize, needed: &[f64]) -> Option<usize> {
        let room = self.layers[height].get(node)?.as_ref()?;
        let is_behind = (node + 1) << height <= from;
        if is_behind || room.iter().zip(needed).any(|(room, needed)| room < needed) {
            return None;
        }
        if height == 0 {
            return Some(node);
        }
        self.search(height - 1, 2 * node, from, needed)
            .or_else(|| self.search(height - 1, 2 * node + 1, from, needed))
    }
}

fn larger(left: &RoomLeft, right: &RoomLeft) -> RoomLeft {
    match (left, right) {
        (Some(left), Some(right)) => {
            let scales = left.iter().zip(right);
            Some(scales.map(|(left, right)| left.max(*right)).collect())
        }
        (only, None) | (None, only) => only.clone(),
    }
}
