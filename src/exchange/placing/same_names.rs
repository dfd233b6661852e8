//! Finds the rows that a container's name can mean, without reading every row for each.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::model::Item;
use crate::notation;

/// Items by their names. Each is known by its place in the order that they were added.
#[derive(Default)]
pub struct SameNames {
    count: usize,
    by_name: HashMap<String, Vec<usize>>,
    by_key: HashMap<String, Vec<usize>>,
    by_noun: HashMap<String, Vec<usize>>,
    by_link: HashMap<String, Vec<usize>>,
    /// The answers of `alike` since the last addition.
    answers: HashMap<String, Vec<usize>>,
}

impl SameNames {
    pub fn add(&mut self, item: &Item) {
        let place = self.count;
        file_under(&mut self.by_name, item.name.clone(), place);
        file_under(&mut self.by_key, notation::key(&item.name), place);
        if let Some((_, noun)) = item.name.rsplit_once(' ') {
            file_under(&mut self.by_noun, notation::key(noun), place);
        }
        if let Some(link) = item.link() {
            file_under(&mut self.by_link, link.to_string(), place);
        }
        self.count += 1;
        self.answers = HashMap::new();
    }

    /// The positions of the items of this very name, in order.
    pub fn exactly(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The items of this name in any spelling, or of the catalogue entry that it means, in order.
    pub fn alike(&mut self, name: &str, link: Option<&str>) -> &[usize] {
        self.answers.entry(name.to_string()).or_insert_with(|| {
            let mut places: Vec<usize> = Vec::new();
            let narrow: String = name.nfkc().collect();
            let keys = [name, &narrow].map(notation::key);
            if let Some(spelt_alike) = keys.iter().find_map(|key| self.by_key.get(key)) {
                places.extend(spelt_alike);
            }
            if let Some(linked) = link.and_then(|link| self.by_link.get(link)) {
                places.extend(linked);
            }
            // `Satchel` is the one thing whose name ends so.
            if let ([], Some([only])) = (
                &places[..],
                self.by_noun.get(&notation::key(name)).map(Vec::as_slice),
            ) {
                places.push(*only);
            }
            places.sort();
            places.dedup();
            places
        })
    }
}

fn file_under(index: &mut HashMap<String, Vec<usize>>, key: String, place: usize) {
    index.entry(key).or_default().push(place);
}
