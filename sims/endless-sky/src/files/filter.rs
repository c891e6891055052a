//! Location filters and the settings of a search (spec 6, 7).

use super::reading::Reading;
use super::syntax::Node;
use crate::name::{Name, NameSet};
use crate::rules::filter::Reach;
use crate::rules::origin::Written;
use crate::{Filter, NoticeKind, Travel, Wormholes};

impl Reading {
    /// Adds a node's children to a filter.
    pub(super) fn extend_filter(&mut self, filter: &mut Filter, node: &Node<'_>) {
        if filter.is_empty() {
            filter.heading = self.quote(node);
        }
        for line in &node.children {
            if !matches!(line.key(), "not" | "neighbor") {
                self.filter_line(filter, line, 0);
                continue;
            }
            let mut part = Filter { heading: self.quote(line), ..Filter::default() };
            if line.tokens.len() == 1 {
                self.extend_filter(&mut part, line);
            } else {
                self.filter_line(&mut part, line, 1);
            }
            if line.key() == "not" { &mut filter.not } else { &mut filter.neighbors }.push(part);
        }
    }

    pub(super) fn new_filter(&mut self, node: &Node<'_>) -> Filter {
        let mut filter = Filter::default();
        self.extend_filter(&mut filter, node);
        filter
    }

    /// Reads the demand that starts at the token `key`.
    fn filter_line(&mut self, filter: &mut Filter, node: &Node<'_>, key: usize) {
        let own = &node.tokens[key + 1..];
        let below = node.children.iter().flat_map(|child| &child.tokens);
        let values =
            || own.iter().chain(below.clone()).map(|&token| Name::from(token)).collect::<Vec<_>>();
        filter.size += 1;
        match (node.tokens[key], own) {
            ("planet", _) => self.widen(&mut filter.planets, values(), node),
            ("system", _) => self.widen(&mut filter.systems, values(), node),
            ("government", _) => self.widen(&mut filter.governments, values(), node),
            (kind @ "attributes", _) | (kind @ "outfits", [_, ..]) => {
                let values = values();
                filter.size += values.len() as u64 / 2;
                if !values.is_empty() {
                    let lists = if kind == "outfits" {
                        &mut filter.outfits
                    } else {
                        &mut filter.attributes
                    };
                    lists.push(self.written(values, node));
                }
            }
            ("near", [centre, ..]) => {
                let before = filter.near.take().map(|(_, reach)| reach.value);
                filter.near = Some(((*centre).into(), self.reach(before, 1, node, key + 2)));
            }
            ("distance", [_, ..]) => {
                let before = filter.distance.take().map(|reach| reach.value);
                filter.distance = Some(self.reach(before, -1, node, key + 1));
            }
            ("visited", _) => {
                filter.visited = Some(self.quote(node));
                if own.first() == Some(&"planet") {
                    filter.visited_planet.clone_from(&filter.visited);
                }
            }
            ("category", _) if !values().is_empty() => filter.category = Some(self.quote(node)),
            _ => self.note(NoticeKind::SkippedLine, node),
        }
    }

    fn widen(&self, list: &mut Option<Written<NameSet>>, values: Vec<Name>, node: &Node<'_>) {
        for value in values {
            list.get_or_insert_with(|| self.written(NameSet::default(), node)).value.add(value);
        }
    }

    /// A range whose numbers start at the token `first`. It replaces only what it gives.
    fn reach(
        &mut self,
        before: Option<Reach>,
        most: i32,
        node: &Node<'_>,
        first: usize,
    ) -> Written<Reach> {
        let mut reach = before.unwrap_or(Reach { least: 0, most, travel: Travel::default() });
        match node.tokens.len() - first {
            0 => {}
            1 => reach.most = self.int(node, first),
            2 => {
                reach.least = self.int(node, first);
                reach.most = self.int(node, first + 1);
            }
            _ => self.note(NoticeKind::SkippedLine, node),
        }
        self.extend_travel(&mut reach.travel, node);
        self.written(reach, node)
    }

    pub(super) fn extend_travel(&mut self, travel: &mut Travel, node: &Node<'_>) {
        for setting in &node.children {
            match setting.key() {
                "no wormholes" => travel.wormholes = Wormholes::None,
                "only unrestricted wormholes" => travel.wormholes = Wormholes::Unrestricted,
                "all wormholes" => travel.wormholes = Wormholes::All,
                "assumes jump drive" => travel.jump_drive = true,
                _ => self.note(NoticeKind::SkippedLine, setting),
            }
        }
    }
}
