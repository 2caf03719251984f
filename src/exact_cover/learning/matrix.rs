//! The problem as lists that never change. Unlike the links, they still show the options that are
//! ruled out, which are the reasons for what follows.

use crate::exact_cover::links::{ItemId, Links};

/// Many lists in one array.
#[derive(Clone, Debug)]
pub(super) struct Lists<T> {
    starts: Vec<u32>,
    members: Vec<T>,
}

impl<T, L: IntoIterator<Item = T>> FromIterator<L> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = L>>(lists: I) -> Self {
        let (mut starts, mut members) = (vec![0], vec![]);
        for list in lists {
            members.extend(list);
            starts.push(members.len() as u32);
        }
        Lists { starts, members }
    }
}

impl<T> Lists<T> {
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn get(&self, list: usize) -> &[T] {
        &self.members[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

/// Where an option meets an item. Two options are rivals if they meet an item in different colours.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub option: u32,
    pub item: ItemId,
    /// An entry that was given no colour has one of its own.
    pub color: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Matrix {
    pub primary: usize,
    pub by_option: Lists<Entry>,
    pub by_item: Lists<Entry>,
    /// The primary items of each option.
    pub primary_items: Lists<ItemId>,
}

impl Matrix {
    pub fn new(links: &Links) -> Matrix {
        let primary = links.primary_sizes().len();
        // A colour is numbered by the first node to have it.
        let mut numbers = hashbrown::HashMap::new();
        let mut by_item = vec![vec![]; links.item_count()];
        let entries_of = |option: usize| {
            let entry = |node| {
                let color = links.color(node).map_or(node, |it| *numbers.entry(it).or_insert(node));
                let entry = Entry { option: option as u32, item: links.item(node), color };
                by_item[entry.item as usize].push(entry);
                entry
            };
            links.nodes_of(links.primary_node(option)).map(entry).collect::<Vec<_>>()
        };
        let by_option: Lists<Entry> = (0..links.option_count()).map(entries_of).collect();
        let items_of = |option| by_option.get(option).iter().map(|entry| entry.item);
        let primary_items = (0..by_option.len())
            .map(|option| items_of(option).filter(|&item| (item as usize) < primary))
            .collect();
        Matrix { primary, by_option, by_item: by_item.into_iter().collect(), primary_items }
    }
}
