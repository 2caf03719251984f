//! Items and options as their user numbers them, checked on their way into the links.

use super::depth_first::DepthFirst;
use super::links::{ItemId, Links, MAX_NODES, Mark, NodeId};
use super::pruning::{Pruning, Test};
use super::report::{End, Report, Rules};

/// An exact-cover problem.
///
/// Items are numbered from 0, the primary ones first. Options are numbered from 0 as they are
/// added. A problem can be searched any number of times, and can gain options in between.
#[derive(Clone, Debug)]
pub struct Problem {
    primary: usize,
    items: usize,
    pub(super) links: Links,
    pub(super) depth_first: DepthFirst,
    /// Room for the items of the option being checked, or the options of the solution being shown.
    scratch: Vec<usize>,
}

/// Why an option was refused. The problem is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// The problem has no item with this number.
    #[error("there is no item {0}")]
    UnknownItem(usize),
    /// The option names this item more than once.
    #[error("item {0} is named twice")]
    RepeatedItem(usize),
    /// The option gives a colour to this primary item.
    #[error("item {0} is primary, so it cannot have a colour")]
    ColoredPrimary(usize),
    /// The option has no primary item, so nothing would ever choose it.
    #[error("the option has no primary item")]
    NoPrimaryItem,
    /// The items and the entries of all options would number 2<sup>30</sup> or more.
    #[error("the problem is too large")]
    TooLarge,
}

impl Problem {
    /// A problem with so many primary and secondary items, and no options yet.
    ///
    /// # Panics
    /// If there are 2<sup>30</sup> items or more.
    pub fn new(primary: usize, secondary: usize) -> Problem {
        let (links, depth_first) = Default::default();
        let mut problem = Problem { primary: 0, items: 0, links, depth_first, scratch: vec![] };
        problem.reset(primary, secondary);
        problem
    }

    /// Becomes a [new](Problem::new) problem, and keeps the memory of the old one.
    pub(crate) fn reset(&mut self, primary: usize, secondary: usize) {
        assert!(primary.saturating_add(secondary) <= MAX_NODES, "too many items");
        (self.primary, self.items) = (primary, primary + secondary);
        self.links.reset(primary as u32, secondary as u32);
    }

    /// Adds an option that contains `items`, and returns its number.
    pub fn add_option(&mut self, items: &[usize]) -> Result<usize, OptionError> {
        self.add_colored_option(items, &[])
    }

    /// Adds an option that contains `items` and, with a colour each, the secondary items of
    /// `colored`. Returns its number.
    ///
    /// ```
    /// let mut problem = ninefold::exact_cover::Problem::new(2, 1);
    /// let (wall, red, blue) = (2, 0, 1);
    /// problem.add_colored_option(&[0], &[(wall, red)])?;
    /// problem.add_colored_option(&[1], &[(wall, blue)])?;
    /// problem.add_colored_option(&[1], &[(wall, red)])?;
    /// let report = problem.search().for_each(|options| assert_eq!(options, [0, 2]));
    /// assert_eq!(report.solutions, 1);
    /// # Ok::<(), ninefold::exact_cover::OptionError>(())
    /// ```
    pub fn add_colored_option(
        &mut self,
        items: &[usize],
        colored: &[(usize, u32)],
    ) -> Result<usize, OptionError> {
        let all = items.iter().copied().chain(colored.iter().map(|&(item, _)| item));
        self.check(all.clone())?;
        if let Some(&(item, _)) = colored.iter().find(|&&(item, _)| item < self.primary) {
            return Err(OptionError::ColoredPrimary(item));
        }
        self.links.undo(Mark::default());
        let first = self.links.add_option(all.map(|item| item as ItemId));
        for (node, &(_, color)) in (first + items.len() as NodeId..).zip(colored) {
            self.links.set_color(node, color);
        }
        Ok(self.links.option_count() - 1)
    }

    /// Adds an option that is known to be sound, to a problem that has not been searched yet.
    #[inline]
    pub(crate) fn add_unchecked<const N: usize>(&mut self, items: [u32; N]) {
        debug_assert_eq!(self.check(items.iter().map(|&item| item as usize)), Ok(()));
        self.links.add_option(items);
    }

    fn check(&mut self, items: impl Iterator<Item = usize>) -> Result<(), OptionError> {
        let sorted = &mut self.scratch;
        sorted.clear();
        sorted.extend(items);
        sorted.sort_unstable();
        if let Some(&item) = sorted.last().filter(|&&item| item >= self.items) {
            Err(OptionError::UnknownItem(item))
        } else if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            Err(OptionError::RepeatedItem(pair[0]))
        } else if sorted.first().is_none_or(|&item| item >= self.primary) {
            Err(OptionError::NoPrimaryItem)
        } else if self.links.node_count() + sorted.len() > MAX_NODES {
            Err(OptionError::TooLarge)
        } else {
            Ok(())
        }
    }

    pub(super) fn run(
        &mut self,
        rules: Rules<'_>,
        is_viable: Option<Viable<'_>>,
        mut visit: Option<Visit<'_>>,
    ) -> Report {
        if rules.limit == 0 {
            return Report { solutions: 0, guesses: 0, end: End::Limit };
        }
        let Problem { links, depth_first, scratch: options, .. } = self;
        let mut test = is_viable.map(|ask| move |links: &Links| ask(Possible { links }));
        let pruning = Pruning::new(test.as_mut().map(|test| test as Test<'_>));
        depth_first.run(links, rules, pruning, |links| {
            if let Some(visit) = &mut visit {
                options.clear();
                options.extend(links.taken().iter().map(|&node| links.option_of(node)));
                options.sort_unstable();
                visit(options);
            }
        })
    }
}

pub(super) type Visit<'a> = &'a mut dyn FnMut(&[usize]);
pub(super) type Viable<'a> = &'a mut dyn FnMut(Possible<'_>) -> bool;

/// The options that a search could still add to its partial solution.
pub(crate) struct Possible<'a> {
    links: &'a Links,
}

impl Possible<'_> {
    /// Whether an option is one of them.
    pub fn contains(&self, option: usize) -> bool {
        self.links.is_possible(self.links.primary_node(option))
    }
}
