//! The `posts` of a JSON level: a cell and a kind each, and whatever values that one NPC has of its own.

use super::json_tree::Json;
use super::source::Source;
use crate::error::{Error, Place, Result};
use crate::game::board::Post;
use crate::game::rules::{Domain, KindKey, NpcKind, Settings, Value};

const FORM: &str = r#"write "posts": [{"at": [5, 2], "kind": "owl", "sight": 6}]"#;

/// Each post, with its text.
pub(super) fn read<'a>(source: &Source, list: Json<'a>) -> Result<Vec<(Post, Json<'a>)>> {
    if !list.0.starts_with('[') {
        return Err(source.fault_in(list.0, "`posts` is not a list").help(FORM));
    }
    let (posts, mut places) = (list.items(), source.places());
    let located = |json: Json<'a>| {
        let place = places(source.offset_of(json.0));
        post(json, &place).map(|post| (post, json)).map_err(|error| error.at(place))
    };
    posts.map(located).collect()
}

fn post(json: Json, place: &Place) -> Result<Post> {
    let fields = json.fields();
    if let Some(missing) = ["at", "kind"].into_iter().find(|&name| !fields.has(name)) {
        return Err(Error::input(format!("this post has no `{missing}`")).help(FORM));
    }
    // A list may be spread over lines, which a setting's text never is.
    let text = |value: Json| value.text().replace(char::is_whitespace, " ");
    let Value::Cell(at) = Domain::Cell.read("at", &text(fields.get("at")))? else {
        unreachable!("it is a cell")
    };
    let (kind, mut own) = (NpcKind::named(&fields.get("kind").text())?, Settings::default());
    for (name, &value) in
        fields.0.iter().filter(|(name, _)| fields.has(name) && !["at", "kind"].contains(&name.as_str()))
    {
        let key = KindKey::OWN.into_iter().find(|key| key.own_name() == name);
        let key = key.ok_or_else(|| Error::unknown("field", name, KindKey::OWN.map(KindKey::own_name)))?;
        own.put_at(kind.key(key), key.read_own(&text(value))?, place.clone());
    }
    Ok(Post { at, kind, own })
}
