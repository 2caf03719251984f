//! The questions that are measured, by the names of the commands that ask them.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::{Deserialize, Deserializer, Serializer, de};

use crate::engine::Question;

pub(super) fn name(question: Question) -> &'static str {
    if question.kept > 0 { "solve" } else { "check" }
}

fn named(text: String) -> Result<Question, &'static str> {
    [Question::CHECK, Question::SOLVE]
        .into_iter()
        .find(|&it| name(it) == text)
        .ok_or("no such question")
}

pub(crate) fn parser() -> impl TypedValueParser<Value = Question> {
    PossibleValuesParser::new([Question::CHECK, Question::SOLVE].map(name)).try_map(named)
}

pub(super) fn serialize<S: Serializer>(question: &Question, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(name(*question))
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Question, D::Error> {
    named(String::deserialize(from)?).map_err(de::Error::custom)
}
