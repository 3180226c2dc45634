//! What maps say beyond a wall layer: offsets, marks in tiles, properties and signs, in Tiled's JSON and in LDtk too.

mod support;

use serde_json::{Value, json};
use support::Sandbox;

const WALLS: [u32; 8] = [0, 2, 0, 0, 0, 0, 0, 2];
/// Floor and walls in one layer, with a flipped wall.
const MIXED: [u32; 8] = [1, 2, 1, 1, 1, 1, 1, 0x4000_0002];
const DRAWN: &str = "S#..\n..G#\n";

fn tmx(tiles: &str, layers: &str) -> String {
    let size = r#"width="4" height="2" tilewidth="10" tileheight="10""#;
    format!(r#"<map orientation="orthogonal" {size}><tileset firstgid="1">{tiles}</tileset>{layers}</map>"#)
}

fn layer(attributes: &str, ids: [u32; 8]) -> String {
    let ids = ids.map(|id| id.to_string()).join(",");
    format!(r#"<layer {attributes} width="4" height="2"><data encoding="csv">{ids}</data></layer>"#)
}

fn points(objects: &[(&str, u32, u32)]) -> String {
    let point =
        |&(name, col, row)| format!(r#"<object name="{name}" x="{col}5" y="{row}5"><point/></object>"#);
    format!("<objectgroup>{}</objectgroup>", objects.iter().map(point).collect::<String>())
}

fn tmj(tilesets: Value, layers: Value) -> String {
    json!({"width": 4, "height": 2, "tilewidth": 10, "tileheight": 10, "tilesets": tilesets, "layers": layers}).to_string()
}

fn json_layer(name: &str, ids: [u32; 8]) -> Value {
    json!({"type": "tilelayer", "name": name, "width": 4, "height": 2, "data": ids})
}

#[track_caller]
fn drawn(map: &str, options: &str) -> String {
    Sandbox::new().write("a.map", map).ok(&format!("board a.map --out - --format text {options}"))
}

#[test]
fn an_offset_moves_the_walls_as_it_moves_the_marks() {
    let marks = points(&[("start", 0, 0), ("goal", 2, 0)]);
    assert_eq!(drawn(&tmx("", &(layer(r#"name="Walls" offsetx="20""#, WALLS) + &marks)), ""), "S.G#\n....\n");
    let grouped = |x| format!(r#"<group offsetx="{x}">{}{marks}</group>"#, layer(r#"name="Walls""#, WALLS));
    assert_eq!(drawn(&tmx("", &grouped(10)), ""), ".S#G\n....\n");
    assert_eq!(drawn(&tmx("", &grouped(5)), ""), "S#G.\n...#\n");
}

#[test]
fn tiles_mark_by_their_layer_their_class_or_the_legend() {
    let (walls, only) = (layer(r#"name="Walls""#, WALLS), |place, id| {
        [0, 1, 2, 3, 4, 5, 6, 7].map(|at| id * u32::from(at == place))
    });
    let marks = |names: [&str; 3]| {
        let layers = names.iter().zip([(3, 3), (4, 4), (5, 5)]);
        layers
            .map(|(name, (place, id))| layer(&format!(r#"name="{name}""#), only(place, id)))
            .collect::<String>()
            + &walls
    };
    let (expected, unnamed) = (".#.S\nGN.#\n", marks(["a", "Exit signs", "c"]));
    assert_eq!(drawn(&tmx("", &marks(["Start", "exit_layer", "Enemies"])), ""), expected);
    assert_eq!(drawn(&tmx("", &unnamed), ""), DRAWN);
    let classes = r#"<tile id="2" type="player"/><tile id="3" class="Goal"/><tile id="4" type="ghost"/>"#;
    assert_eq!(drawn(&tmx(classes, &unnamed), ""), expected);
    let legend = "--set board.signs.start=3 --set board.signs.goal=4 --set board.signs.spawn=5..9";
    assert_eq!(drawn(&tmx("", &unnamed), legend), expected);
}

#[test]
fn a_tileset_says_which_tiles_collide() {
    let property = |id, name, value| {
        format!(
            r#"<tile id="{id}"><properties><property name="{name}" value="{value}"/></properties></tile>"#
        )
    };
    for tiles in [
        property(1, "collides", "true") + &property(0, "collides", "false"),
        property(1, "isSolid", "1") + &property(0, "blocksVision", "true"),
        property(1, "walkable", "false"),
        property(1, "type", "wall"),
        r#"<tile id="1"><objectgroup><object width="10" height="10"/></objectgroup></tile>"#.to_owned(),
    ] {
        for name in [r#"name="World""#, r#"name="Walls""#] {
            assert_eq!(drawn(&tmx(&tiles, &layer(name, MIXED)), ""), DRAWN, "{tiles}");
        }
    }
}

#[test]
fn signs_overrule_a_layers_name_and_that_a_tiles_properties() {
    let tiles = r#"<tile id="2" type="wall"/>"#;
    let map =
        tmx(tiles, &(layer(r#"name="Ground""#, [1, 1, 1, 3, 1, 1, 1, 1]) + &layer(r#"name="Walls""#, WALLS)));
    assert_eq!(drawn(&map, ""), DRAWN);
    assert_eq!(drawn(&map, "--set board.signs.wall=3"), "S..#\n...G\n");
    assert_eq!(drawn(&map, "--set board.signs.floor=1"), "S#.#\n..G#\n");
    assert_eq!(drawn(&map, "--set board.signs.floor=0 --set board.wall_layer=Walls"), DRAWN);
}

#[test]
fn a_layer_whose_name_denies_collisions_is_no_wall_layer() {
    for name in [r#"name="No Collision""#, r#"name="nonBlocking""#] {
        let layers = layer(name, [0, 0, 0, 3, 0, 0, 0, 0]) + &layer(r#"name="World""#, MIXED);
        assert_eq!(drawn(&tmx(r#"<tile id="1" type="wall"/>"#, &layers), ""), DRAWN, "{name}");
    }
}

#[test]
fn other_layers_that_seem_to_hold_walls_are_named() {
    for (tiles, name) in [("", "Inner walls"), (r#"<tile id="2" type="wall"/>"#, "Water")] {
        let other = layer(&format!(r#"name="{name}""#), [0, 0, 0, 3, 0, 0, 0, 0]);
        let sandbox = Sandbox::new();
        sandbox.write("a.tmx", tmx(tiles, &(layer(r#"name="Walls""#, WALLS) + &other)));
        let notice = sandbox.run("board a.tmx").stderr;
        assert!(notice.contains(&format!("may hold walls too: `{name}`")), "{notice}");
        assert!(!sandbox.run("board a.tmx --set board.wall_layer=Walls").stderr.contains("may hold walls"));
    }
}

#[test]
fn a_layer_of_floor_and_walls_lists_its_tiles() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tmx", tmx("", &layer(r#"name="World""#, MIXED)));
    sandbox.refused("board a.tmx", &["board.signs.wall=", "World (tiles): `1` ×6, `2` ×2"]);
    sandbox.refused("board a.tmx --set board.wall_layer=World", &["holds floor too", "board.signs.wall="]);
    sandbox.refused("board a.tmx --set board.signs.wall=7", &["names no sign"]);
    assert_eq!(sandbox.ok("board a.tmx --set board.signs.wall=2 --out - --format text"), DRAWN);
}

#[test]
fn things_that_only_belong_to_a_role_are_passed_over_and_named() {
    let things = [
        ("exit key", 2, 0),
        ("exit rune", 3, 0),
        ("dead end", 0, 1),
        ("ghost house", 1, 1),
        ("Exit door", 2, 1),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("a.tmx", tmx("", &(layer(r#"name="Walls""#, WALLS) + &points(&things))));
    assert_eq!(sandbox.ok("board a.tmx --out - --format text"), DRAWN);
    let notice = sandbox.run("run a.tmx -n 1").stderr;
    assert_eq!(notice.lines().count(), 1, "{notice}");
    assert!(things[..4].iter().all(|(name, ..)| notice.contains(name)), "{notice}");
    assert!(sandbox.ok("board a.tmx").contains("read as wall    tile 2 in layer `Walls`"));
}

#[test]
fn enemies_come_from_templates_and_from_tilesets_in_either_encoding() {
    let map = |object: &str| {
        let layers = format!(
            r#"{}<objectgroup><object x="20" y="10" {object}/></objectgroup>"#,
            layer(r#"name="Walls""#, WALLS)
        );
        tmx("", &layers).replace("firstgid", r#"source="art.tsj" firstgid"#)
    };
    let (sandbox, command, expected) = (Sandbox::new(), "board a.tmx --out - --format text", "S#N.\n..G#\n");
    sandbox
        .write("a.tmx", map(r#"gid="4""#))
        .refused(command, &["`art.tsj` is missing", "board.signs.spawn=4"]);
    assert_eq!(sandbox.ok(&format!("{command} --set board.signs.spawn=4")), expected);
    assert_eq!(sandbox.ok(&format!("{command} --set board.signs.spawn=none")), DRAWN);
    assert_eq!(
        sandbox.write("art.tsj", json!({"tiles": [{"id": 3, "class": "enemy"}]}).to_string()).ok(command),
        expected
    );
    let template = json!({"tileset": {"firstgid": 1, "source": "../art.tsj"}, "object": {"gid": 4}});
    assert_eq!(
        sandbox
            .write("t/bat.tj", template.to_string())
            .write("a.tmx", map(r#"template="t/bat.tj""#))
            .ok(command),
        expected
    );
    sandbox.write("thing.tx", r#"<template><object type="prop" gid="1"/></template>"#);
    assert_eq!(sandbox.write("a.tmx", map(r#"template="thing.tx" class="enemy""#)).ok(command), expected);
}

#[test]
fn tileds_json_says_all_that_its_xml_does() {
    let objects = json!({"type": "objectgroup", "name": "Things", "objects": [
        {"name": "", "type": "enemy", "x": 25, "y": 5, "point": true},
        {"name": "goal", "x": 0, "y": 10, "polygon": [{"x": 0, "y": 0}, {"x": 20, "y": 0}, {"x": 20, "y": 10}, {"x": 0, "y": 10}]},
    ]});
    let layers = json!([{"type": "imagelayer", "name": "Wall art"}, {"type": "group", "layers": [json_layer("Walls", WALLS), objects]}]);
    assert_eq!(drawn(&tmj(json!([]), layers), ""), "S#N.\nGG.#\n");
    for tileset in [
        json!({"firstgid": 1, "tiles": [{"id": 1, "properties": [{"name": "collides", "type": "bool", "value": true}]}]}),
        json!({"firstgid": 1, "tileproperties": {"1": {"collides": true}}}),
        json!({"firstgid": 1, "tiles": {"1": {"objectgroup": {"objects": [{"width": 9}]}}}}),
    ] {
        assert_eq!(drawn(&tmj(json!([tileset]), json!([json_layer("World", MIXED)])), ""), DRAWN);
    }
    let packed =
        json!({"x": -2, "y": 0, "width": 3, "height": 2, "data": "AQAAAAAAAAAAAAAAAAAAAAAAAAABAAAA"});
    let layers = json!([{"type": "tilelayer", "name": "Walls", "encoding": "base64", "chunks": [packed]}]);
    assert_eq!(drawn(&tmj(json!([]), layers).replacen('{', r#"{"infinite": true,"#, 1), ""), "#S.\n.G#\n");
}

fn ldtk_level(name: &str, values: [u32; 8], entities: &[(&str, u32, u32)]) -> Value {
    // Each entity is three cells tall, and stands on its bottom edge.
    let entity = |&(name, col, row): &(&str, u32, u32)| json!({"__identifier": name, "__grid": [col, row], "__pivot": [0.5, 1], "px": [8 * col + 4, 8 * row + 8], "width": 8, "height": if name == "Exit" { 8 } else { 24 }});
    json!({"identifier": name, "layerInstances": [
        {"__identifier": "Actors", "__type": "Entities", "__cWid": 4, "__cHei": 2, "__gridSize": 8, "entityInstances": entities.iter().map(entity).collect::<Value>()},
        {"__identifier": "Wall_art", "__type": "AutoLayer"},
        {"__identifier": "Terrain", "__type": "IntGrid", "__cWid": 4, "__cHei": 2, "__gridSize": 8, "layerDefUid": 7, "intGridCsv": values},
    ]})
}

fn ldtk(levels: Value) -> String {
    let values = json!([{"value": 1, "identifier": "grass"}, {"value": 2, "identifier": "walls"}]);
    json!({"defs": {"layers": [{"uid": 7, "intGridValues": values}]}, "levels": levels}).to_string()
}

#[test]
fn an_ldtk_project_gives_the_level_that_is_chosen() {
    let crypt =
        ldtk_level("Crypt", [1, 2, 1, 1, 1, 1, 1, 2], &[("Player", 1, 1), ("Mob", 0, 1), ("Exit", 3, 0)]);
    let levels = json!([ldtk_level("Hall", WALLS, &[]), {"identifier": "Crypt", "layerInstances": null, "externalRelPath": "a/Crypt.ldtkl"}]);
    let sandbox = Sandbox::new();
    sandbox
        .write("a.ldtk", ldtk(levels))
        .refused("board a.ldtk --set board.level=2", &["Crypt.ldtkl` is not there"]);
    sandbox.write("a/Crypt.ldtkl", crypt.to_string());
    let first = sandbox.run("board a.ldtk --out - --format text");
    assert_eq!(
        (&*first.stdout, first.stderr.contains("board.level chooses among `Hall`, `Crypt`")),
        (DRAWN, true)
    );
    for choice in ["a.ldtk --set board.level=2", "a.ldtk --set board.level=crypt", "a/Crypt.ldtkl"] {
        assert_eq!(sandbox.ok(&format!("board {choice} --out - --format text")), ".#.G\nNS.#\n");
    }
    sandbox.refused("board a.ldtk --set board.level=3", &["no level `3`", "`Hall`, `Crypt`"]);
}

#[test]
fn a_goal_behind_walls_is_refused_unless_a_teleporter_explains_it() {
    let level = |thing| {
        ldtk(json!([ldtk_level(
            "Cut",
            [0, 0, 2, 0, 0, 0, 2, 0],
            &[("Player", 0, 0), (thing, 1, 0), ("Exit", 3, 0)]
        )]))
    };
    let sandbox = Sandbox::new();
    sandbox.write("a.ldtk", level("Chest")).refused("board a.ldtk", &["unreachable"]);
    let ran = sandbox.write("a.ldtk", level("Teleporter")).run("board a.ldtk --out - --format text");
    assert_eq!((&*ran.stdout, ran.stderr.contains("passed over the goal at [3, 0]")), ("S.#.\n.G#.\n", true));
}

fn notices(map: &str, options: &str) -> String {
    Sandbox::new().write("a.map", map).run(&format!("board a.map {options}")).stderr
}

fn walled(layers: &str) -> String {
    tmx("", &(layer(r#"name="Walls""#, WALLS) + layers))
}

#[test]
fn a_spawn_in_a_map_without_a_start_is_an_enemy_and_is_named() {
    let tile = layer(r#"name="Spawn""#, [0, 0, 0, 3, 0, 0, 0, 0]);
    for spawn in [points(&[("spawn", 3, 0)]), points(&[("Spawn Point", 3, 0)]), tile] {
        let map = walled(&(spawn.clone() + &points(&[("exit", 0, 1)])));
        assert_eq!(
            drawn(&map, ""),
            "S#.N
G..#
"
        );
        assert!(notices(&map, "").contains("if it is the player's, name it `start`"));
        assert_eq!(
            drawn(&map.replace("Spawn", "start").replace("spawn", "start"), ""),
            ".#.S
G..#
"
        );
        assert!(!notices(&walled(&(spawn + &points(&[("player", 0, 0)]))), "").contains("`spawn`"));
    }
    assert!(!notices(&walled(&points(&[("bat spawn", 3, 0)])), "").contains("`spawn`"));
}

#[test]
fn pickups_that_spawn_are_no_enemies() {
    let named = points(&[("gem_spawn", 2, 0), ("spawn item", 3, 0), ("gold golem spawn", 0, 1)]);
    let in_layer = points(&[("Coin 2", 2, 0), ("key", 3, 0), ("bat", 0, 1)]);
    for objects in [named, in_layer.replace("<objectgroup", r#"<objectgroup name="Spawns""#)] {
        assert_eq!(drawn(&walled(&objects), ""), "S#..\nN.G#\n");
        assert!(notices(&walled(&objects), "").contains("passed over objects"));
    }
}

#[test]
fn the_art_of_walls_is_no_wall_layer() {
    let layers = layer(r#"name="Wall Shadows""#, [0, 0, 0, 3, 0, 0, 0, 0]) + &layer(r#"name="World""#, MIXED);
    assert_eq!(drawn(&tmx(r#"<tile id="1" type="wall"/>"#, &layers), ""), DRAWN);
    Sandbox::new().write("a.tmx", tmx("", &layers)).refused("board a.tmx", &["clearly a wall"]);
    assert_eq!(drawn(&tmx("", &layer(r#"name="Walls and decor""#, WALLS)), ""), DRAWN);
}

#[test]
fn a_property_may_stand_in_for_an_objects_class() {
    let object =
        r#"<object x="25" y="5"><properties><property name="type" value="enemy"/></properties></object>"#;
    let map = walled(&format!("<objectgroup>{object}</objectgroup>"));
    assert_eq!(drawn(&map, ""), "S#N.\n..G#\n");
    assert!(notices(&map.replace("enemy", "barrel"), "").contains("`barrel`"));
}

#[test]
fn an_open_tile_in_the_wall_layer_is_named_with_a_remedy() {
    let door = r#"<tile id="2"><properties><property name="collides" value="false"/></properties></tile>"#;
    let map = tmx(door, &layer(r#"name="Walls""#, [0, 2, 0, 3, 0, 0, 0, 2]));
    let remedy = "--set board.wall_layer=Walls --set board.signs.floor=0,3";
    assert_eq!(drawn(&map, ""), "S#.#\n..G#\n");
    assert!(notices(&map, "").contains(remedy));
    assert_eq!(drawn(&map, remedy), DRAWN);
}

#[test]
fn the_legend_names_objects_too() {
    let map = walled(&points(&[("Slime", 2, 0), ("Knight", 3, 0)]));
    assert!(notices(&map, "").contains("board.signs.spawn=NAME"));
    assert_eq!(drawn(&map, "--set board.signs.spawn=Slime,Knight"), "S#NN\n..G#\n");
    assert_eq!(notices(&map, "--set board.signs.spawn=Slime --set board.signs.start=Knight"), "");
    assert!(notices(&map, "--set board.signs.spawn=slime").contains("names no tile or object"));
}
