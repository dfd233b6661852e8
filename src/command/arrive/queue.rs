//! Containers in the order that they are tried, with a quick way past those that are too full.

use crate::model::Id;

/// The room on each scale. `None` where a container has left.
type Room = Option<Vec<f64>>;

/// A binary tree in layers: the first has each container's room, and each node of the next has
/// the larger rooms of the two below it.
#[derive(Default)]
pub struct Queue {
    containers: Vec<Id>,
    layers: Vec<Vec<Room>>,
}

impl Queue {
    /// Adds a container at the end, and returns its place.
    pub fn push(&mut self, container: Id, room: Vec<f64>) -> usize {
        let place = self.containers.len();
        self.containers.push(container);
        self.set_room(place, Some(room));
        place
    }

    pub fn set_room(&mut self, place: usize, mut room: Room) {
        let mut node = place;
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

    /// The first container from the place `from` on that has as much room as is `needed`.
    pub fn first_with_room(&self, from: usize, needed: &[f64]) -> Option<(usize, Id)> {
        let top = self.layers.len().checked_sub(1)?;
        let place = self.search(top, 0, from, needed)?;
        Some((place, self.containers[place]))
    }

    fn search(&self, height: usize, node: usize, from: usize, needed: &[f64]) -> Option<usize> {
        let room = self.layers[height].get(node)?.as_ref()?;
        let end = (node + 1) << height;
        if end <= from || room.iter().zip(needed).any(|(room, needed)| room < needed) {
            return None;
        }
        if height == 0 {
            return Some(node);
        }
        self.search(height - 1, 2 * node, from, needed)
            .or_else(|| self.search(height - 1, 2 * node + 1, from, needed))
    }
}

fn larger(left: &Room, right: &Room) -> Room {
    match (left, right) {
        (Some(left), Some(right)) => Some(
            left.iter()
                .zip(right)
                .map(|(left, right)| left.max(*right))
                .collect(),
        ),
        (only, None) | (None, only) => only.clone(),
    }
}
