//! Objects, and the files of templates and tilesets that they draw on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::element::Element;
use super::tiles::ID_BITS;
use super::tilesets::Tilesets;
use super::{damaged, pixels};
use crate::error::{Error, Result};
use crate::formats::level::map::model::{Object, Pixels, Shape, Tile};
use crate::formats::level::source::Source;
use crate::text::{self, MIB};

/// This also ends a circle of templates that name each other.
const MAX_FILES: usize = 200;
const MAX_BYTES: u64 = 64 * MIB;

/// Opens the files that a map names.
#[derive(Default)]
pub(super) struct Files {
    opened: usize,
    templates: BTreeMap<PathBuf, Object>,
}

impl Files {
    /// The tilesets that `parent` holds or names.
    pub fn tilesets(&mut self, parent: &Element, source: &Source) -> Result<Tilesets> {
        let mut tilesets = Tilesets::default();
        for element in parent.all("tileset") {
            let (first, name) = (element.number("firstgid")?.unwrap_or(1), element.get("source"));
            let file = name.map(|name| self.open(&source.beside(name), |_, root, _| Ok(root))).transpose()?;
            // Walls need no pictures, so a map may still be read when its tileset was left behind.
            let missing = name.filter(|_| matches!(file, Some(None)));
            tilesets.add(first, file.flatten().as_ref().unwrap_or(element), missing)?;
        }
        Ok(tilesets)
    }

    /// An object, which takes from its template whatever it does not say itself.
    pub fn object(&mut self, element: &Element, tilesets: &Tilesets, source: &Source) -> Result<Object> {
        let template = element.get("template").map(|name| self.template(source.beside(name))).transpose()?;
        let class = element.get("type").or(element.get("class"));
        let base = template.unwrap_or_default();
        let tile = element.number::<u32>("gid")?.map(|id| id & ID_BITS).filter(|&id| id != 0);
        Ok(Object {
            id: element.get("id").unwrap_or_default().to_owned(),
            properties: [element.typed_properties(), base.properties].concat(),
            name: element.get("name").map_or(base.name, str::to_owned),
            class: class.map_or(base.class, str::to_owned),
            position: pixels(element, ["x", "y"], [0.0; 2])?,
            size: pixels(element, ["width", "height"], base.size)?,
            rotation: element.number::<f32>("rotation")?.map_or(base.rotation, f64::from),
            shape: element.children.iter().find_map(shape).unwrap_or(Ok(base.shape))?,
            tile: tile.map(|id| tilesets.tile(id)).or(base.tile.map(|tile| Tile { id: None, ..tile })),
            foot: None,
            byte: Some(element.byte),
        })
    }

    fn template(&mut self, path: PathBuf) -> Result<Object> {
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let object = self.open(&path, |files, root, source| {
            let object = root.all("object").next().ok_or_else(|| damaged("a template has no object"))?;
            let tilesets = files.tilesets(&root, source)?;
            files.object(object, &tilesets, source)
        })?;
        let object = object.ok_or_else(|| {
            Error::input(format!("the template {} is not there", path.display()))
                .help("copy it there, or export the map with its templates detached")
        })?;
        Ok(self.templates.entry(path).or_insert(object).clone())
    }

    /// What `read` makes of a file, or `None` if the file is not there.
    fn open<T>(
        &mut self,
        path: &Path,
        read: fn(&mut Self, Element, &Source) -> Result<T>,
    ) -> Result<Option<T>> {
        self.opened += 1;
        if self.opened > MAX_FILES {
            let cause = format!("the map names more than {MAX_FILES} files, or they name each other");
            let help = "export the map with its templates detached and its tilesets embedded";
            return Err(Error::input(cause).help(help));
        }
        if !path.is_file() {
            return Ok(None);
        }
        let text = text::read(path, MAX_BYTES)?;
        let source = Source::file(path, &text);
        read(self, Element::read(&source, "")?, &source).map(Some).map_err(|error| error.at(source.whole()))
    }
}

/// The shape that this child gives its object, if it gives one.
fn shape(element: &Element) -> Option<Result<Shape>> {
    Some(match element.name.as_str() {
        "ellipse" => Ok(Shape::Ellipse),
        "capsule" => Ok(Shape::Capsule),
        "point" => Ok(Shape::Point),
        "polygon" => points(element).map(Shape::Polygon),
        "polyline" => points(element).map(Shape::Polyline),
        _ => return None,
    })
}

fn points(element: &Element) -> Result<Rc<[Pixels]>> {
    let number = |text: &str| text.parse::<f32>().ok().map(f64::from);
    let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    let points = element.get("points").and_then(|points| points.split_whitespace().map(point).collect());
    points.ok_or_else(|| damaged("a shape's points are not pairs of numbers"))
}
