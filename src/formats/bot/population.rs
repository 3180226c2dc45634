//! The file that `mazesim fit` writes: the parameters of `people`, and other values that the games would also allow.

use std::path::Path;

use toml_edit::{Document, Item, Value};

use crate::error::{Error, Place, Result};
use crate::formats::scenario::toml::Reader;
use crate::game::bots::people::PARAMETERS;
use crate::game::bots::{Fitted, Parameter};
use crate::game::rules::Domain;
use crate::text::{self, MIB, printable};

const FORMAT: i64 = 1;
const MOST_ALTERNATIVES: usize = 200;
const REMEDY: &str = "give a file that `mazesim fit --out` wrote";

/// A value for each of the [`PARAMETERS`].
pub type Values = [u64; PARAMETERS.len()];

/// The file's text. `about` and each parameter's `remarks` become comments.
pub fn write(about: &str, values: &Values, remarks: &[&str], alternatives: &[Values]) -> String {
    let mut file = format!("# {}\n# Play it with --bot people:file=THIS_FILE.\n", printable(about));
    file += &format!("format = {FORMAT}\n\n# The median person.\n[parameters]\n");
    for ((parameter, value), remark) in PARAMETERS.iter().zip(values).zip(remarks) {
        file += &format!("{:24} # {remark}\n", format!("{} = {value}", parameter.name));
    }
    file += "\n# Each column is a population that the games would also allow. `tune` takes its range from these.\n";
    file += "[alternatives]\n";
    for (index, parameter) in PARAMETERS.iter().enumerate() {
        file += &format!(
            "{} = {:?}\n",
            parameter.name,
            Vec::from_iter(alternatives.iter().map(|set| set[index]))
        );
    }
    file
}

/// A parameter that the file leaves out has its default, and one without alternatives keeps its value in all.
pub(super) fn read(path: &Path) -> Result<Fitted> {
    let text = text::read(path, MIB)?;
    let document = Document::parse(&*text).map_err(|error| {
        let place = Place::at_offset(path.display(), &text, error.span().map_or(0, |span| span.start));
        Error::input(error.message()).at(place).help(REMEDY)
    })?;
    check_format(&document).map_err(|error| error.at(Place::new(path.display())))?;

    let reader = Reader::new(&text, path);
    let mut values = PARAMETERS.map(|parameter| parameter.default).to_vec();
    let mut lists: Vec<(usize, Vec<u64>)> = Vec::new();
    for (heading, item, place) in reader.entries(document.as_table()).filter(|&(name, ..)| name != "format") {
        let Some(table) = item.as_table_like().filter(|_| ["parameters", "alternatives"].contains(&heading))
        else {
            let help = "a population has `format`, [parameters] and [alternatives]";
            return Err(Error::input(format!("`{heading}` does not belong here")).at(place).help(help));
        };
        for (name, item, place) in reader.entries(table) {
            let read = index_of(name).and_then(|index| {
                if heading == "parameters" {
                    values[index] = number(&PARAMETERS[index], item.as_value())?;
                } else {
                    lists.push((
                        index,
                        list(&PARAMETERS[index], item, lists.first().map(|(_, first)| first.len()))?,
                    ));
                }
                Ok(())
            });
            read.map_err(|error| error.at(place))?;
        }
    }
    let mut alternatives = vec![values.clone(); lists.first().map_or(0, |(_, list)| list.len())];
    for (index, list) in lists {
        alternatives.iter_mut().zip(list).for_each(|(set, value)| set[index] = value);
    }
    Ok(Fitted { path: path.to_owned(), values, alternatives })
}

fn check_format(document: &Document<&str>) -> Result<()> {
    match document.get("format").and_then(Item::as_integer) {
        Some(later) if later > FORMAT => {
            let cause = format!("the population has format {later}, and this release reads format {FORMAT}");
            Err(Error::input(cause).help("open it with a newer mazesim"))
        }
        Some(FORMAT) if document.contains_key("parameters") => Ok(()),
        _ => {
            Err(Error::input(format!("a population needs `format = {FORMAT}` and [parameters]")).help(REMEDY))
        }
    }
}

fn index_of(name: &str) -> Result<usize> {
    let names = || PARAMETERS.iter().map(|parameter| parameter.name);
    names().position(|known| known == name).ok_or_else(|| Error::unknown("`people` parameter", name, names()))
}

fn number(parameter: &Parameter, value: Option<&Value>) -> Result<u64> {
    let domain = Domain::Number(parameter.low, parameter.high);
    let Some(number) = value.and_then(Value::as_integer) else {
        let cause = format!("`{}` is no whole number", parameter.name);
        return Err(Error::input(cause).help(format!("set it to {domain}")));
    };
    domain.read(parameter.name, &number.to_string()).map(|_| number as u64)
}

fn list(parameter: &Parameter, item: &Item, length: Option<usize>) -> Result<Vec<u64>> {
    let fits = |found: usize| found <= MOST_ALTERNATIVES && length.is_none_or(|length| length == found);
    let Some(list) = item.as_array().filter(|list| fits(list.len())) else {
        let cause = format!("the alternatives of `{}` are no list of the right length", parameter.name);
        return Err(
            Error::input(cause).help(format!("give all lists one length, of at most {MOST_ALTERNATIVES}"))
        );
    };
    list.iter().map(|value| number(parameter, Some(value))).collect()
}
