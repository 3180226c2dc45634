//! The kinds, own values and patrols of enemies in Tiled maps and LDtk projects.

mod support;

use mazesim::{Layout, LayoutNpc, Scenario};
use serde_json::json;
use support::Sandbox;

const ALL: &str = "board.npc_kinds=true";
/// From [1, 1] to [5, 1] and down to [5, 3].
const BEND: &str = r#"x="15" y="15"><polyline points="0,0 40,0 40,20"/>"#;
const THERE_AND_BACK: &str = "[1, 1][5, 1][5, 3][5, 1]";

/// Seven by five cells of ten pixels, with a wall at [2, 2].
fn map(objects: &[&str]) -> String {
    let tiles = Vec::from_iter((0..35).map(|index| if index == 16 { "1" } else { "0" })).join(",");
    let objects: String = objects
        .iter()
        .zip(1..)
        .map(|(object, id)| format!("\n<object id=\"{id}\" {object}</object>"))
        .collect();
    format!(
        r#"<map width="7" height="5" tilewidth="10" tileheight="10"><tileset firstgid="1"><tile id="4" type="Bat">{}</tile></tileset><layer name="Walls" width="7" height="5"><data encoding="csv">{tiles}</data></layer><objectgroup name="Enemies">{objects}</objectgroup></map>"#,
        has(&[r#"name="sight" value="4""#, r#"name="leash" value="1""#])
    )
}

fn has(properties: &[&str]) -> String {
    format!(
        "<properties>{}</properties>",
        properties.iter().map(|it| format!("<property {it}/>")).collect::<String>()
    )
}

fn described(npc: &LayoutNpc) -> String {
    let patrol = npc.rules.patrol.iter().flat_map(|patrol| patrol.waypoints()).map(ToString::to_string);
    let kind = npc.rules.kind.map_or("-", |kind| kind.name());
    format!("{kind} {} sight {} {}", npc.at, npc.rules.sight, patrol.collect::<String>())
        .trim_end()
        .to_owned()
}

fn read(sandbox: &Sandbox, file: &str, settings: &[&str]) -> (Vec<LayoutNpc>, String) {
    let scenario = Scenario::load(sandbox.path(file)).unwrap().with_overrides(settings).unwrap();
    (Layout::of(&scenario.first_rules().unwrap(), 0).unwrap().npcs, scenario.notices().join("\n"))
}

fn npcs(text: &str, settings: &[&str]) -> Vec<String> {
    read(Sandbox::new().write("a.map", text), "a.map", settings).0.iter().map(described).collect()
}

#[test]
fn a_map_keeps_its_game_until_a_kind_is_asked_for() {
    let ghost = format!(r#"type="Ghost" x="15" y="15">{}"#, has(&[r#"name="Sight" value="5""#]));
    let text = map(&[&ghost, BEND, r#"class="owl" x="5" y="45">"#]);
    assert_eq!(npcs(&text, &[]), ["- [1, 1] sight 2", "- [3, 2] sight 2", "- [0, 4] sight 2"]);
    let notice = read(Sandbox::new().write("a.tmx", &text), "a.tmx", &[]).1;
    assert!(
        notice.contains("`ghost` (sight, patrol), `owl`; declare one") && notice.contains(ALL),
        "{notice}"
    );
    assert_eq!(read(Sandbox::new().write("a.tmx", &text), "a.tmx", &["board.npc_kinds=false"]).1, "");

    let ghost = format!("ghost [1, 1] sight 5 {THERE_AND_BACK}");
    assert_eq!(npcs(&text, &["npc.kind.ghost.leash=1"]), ["- [0, 4] sight 2", &ghost]);
    assert_eq!(npcs(&text, &[ALL]), [&ghost, "owl [0, 4] sight 2"]);
    assert_eq!(
        npcs(&text, &["npc.kind.owl.sight=3"]),
        ["- [1, 1] sight 2", "- [3, 2] sight 2", "owl [0, 4] sight 3"]
    );
}

#[test]
fn an_enemy_finds_its_patrol_in_each_way_that_people_draw_one() {
    let elsewhere = |property: &str| format!(r#"type="guard" name="Bob" x="5" y="45">{}"#, has(&[property]));
    let (bob, plain) = (elsewhere(r#"name="hp" value="3""#), BEND.to_owned());
    for (enemy, line) in [
        (elsewhere(r#"name="beat" type="object" value="2""#), plain.clone()),
        (elsewhere(r#"name="Patrol Path" value="2""#), plain),
        (elsewhere(r#"name="route" value="East wing""#), format!(r#"name="east wing" {BEND}"#)),
        (bob.clone(), format!(r#"name="bob patrol" {BEND}"#)),
        (bob, format!("{BEND}{}", has(&[r#"name="who" type="object" value="1""#]))),
    ] {
        assert_eq!(
            npcs(&map(&[&enemy, &line]), &[ALL]),
            [format!("guard [0, 4] sight 2 {THERE_AND_BACK}")],
            "{enemy} {line}"
        );
    }
    let alone =
        |shape: &str| npcs(&map(&[&format!(r#"type="guard" x="15" y="15">{shape}"#)]), &[ALL]).remove(0);
    for (shape, waypoints) in [
        (r#"<polyline points="0,0 40,0 40,20"/>"#, THERE_AND_BACK),
        (r#"<polyline points="0,0 20,0 21,1 40,0"/>"#, "[1, 1][3, 1][5, 1]"),
        (r#"<polyline points="0,0 40,0 40,20 1,1"/>"#, "[1, 1][5, 1][5, 3]"),
        (r#"<polygon points="0,0 40,0 40,20"/>"#, "[1, 1][5, 1][5, 3]"),
    ] {
        assert_eq!(alone(shape), format!("guard [1, 1] sight 2 {waypoints}"));
    }
    let midway = map(&[r#"type="guard" x="35" y="15">"#, BEND]);
    assert_eq!(npcs(&midway, &[ALL]), ["guard [3, 1] sight 2 [5, 1][5, 3][5, 1][1, 1]"]);
    let stray = map(&[r#"type="guard" x="5" y="45">"#, &format!(r#"name="patrol" {BEND}"#)]);
    let (found, notices) = read(Sandbox::new().write("a.tmx", stray), "a.tmx", &[ALL]);
    assert_eq!((found.len(), notices.contains("no enemy walks: `patrol`")), (1, true));
}

#[test]
fn values_come_from_the_object_its_template_and_its_tile() {
    let sandbox = Sandbox::new();
    let shared = has(&[r#"name="visionRange" value="6""#, r#"name="Chase ms" type="float" value="350.0""#]);
    sandbox.write("hound.tx", format!(r#"<template><object type="hound">{shared}</object></template>"#));
    let own =
        has(&[r#"name="sight" value="1""#, r#"name="period" value="700""#, r#"name="speed" value="2""#]);
    let objects = [
        &*format!(r#"template="hound.tx" x="15" y="15">{own}"#),
        r#"template="hound.tx" x="25" y="15">"#,
        &format!(
            r#"gid="5" x="30" y="40" width="10" height="10">{}"#,
            has(&[r#"name="leash" value="none""#])
        ),
        &format!(r#"name="Sniper 2" x="55" y="15">{}"#, has(&[r#"name="sight" value="7""#])),
        r#"x="5" y="45">"#,
    ];
    let (found, notices) =
        read(sandbox.write("a.tmx", map(&objects)), "a.tmx", &[ALL, "npc.kind.bat.sight=1"]);
    assert_eq!(
        Vec::from_iter(found.iter().map(described)),
        [
            "- [0, 4] sight 2",
            "bat [3, 3] sight 4",
            "hound [1, 1] sight 1",
            "hound [2, 1] sight 6",
            "sniper [5, 1] sight 7"
        ]
    );
    assert_eq!((found[1].rules.leash, found[2].rules.chase_ms, found[2].period_ms), (None, 350, 700));
    assert!(
        notices.contains("properties `speed`") && notices.contains("npc.kind.bat.sight changes nothing"),
        "{notices}"
    );
}

#[test]
fn a_declared_kind_makes_enemies_of_its_class() {
    let text = map(&[r#"type="Big Hound" x="15" y="15">"#, r#"type="chest" x="25" y="15">"#])
        .replace("Enemies", "Things");
    assert!(npcs(&text, &[ALL]).is_empty());
    assert_eq!(npcs(&text, &["npc.kind.big-hound.sight=3"]), ["big-hound [1, 1] sight 3"]);
    let painted = text.replace("<objectgroup", &format!(r#"<layer name="Things" width="7" height="5"><data encoding="csv">0,5{}</data></layer><objectgroup"#, ",0".repeat(33)));
    assert_eq!(npcs(&painted, &["npc.kind.bat.leash=3"]), ["bat [1, 0] sight 4"]);
}

#[test]
fn tiled_json_and_ldtk_say_the_same() {
    let points = json!([{"x": 0, "y": 0}, {"x": 40, "y": 0}, {"x": 40, "y": 20}]);
    let properties = json!([{"name": "stats", "type": "class", "value": {"sight": 5}}, {"name": "beat", "type": "object", "value": 2}]);
    let tiled = json!({"width": 7, "height": 5, "tilewidth": 10, "tileheight": 10, "layers": [
        {"type": "tilelayer", "name": "Walls", "width": 7, "height": 5, "data": vec![0; 35]},
        {"type": "objectgroup", "name": "Things", "objects": [
            {"id": 1, "type": "guard", "x": 15, "y": 15, "properties": properties},
            {"id": 2, "x": 15, "y": 15, "polyline": points}]}]});
    let expected = [format!("guard [1, 1] sight 5 {THERE_AND_BACK}")];
    assert_eq!(npcs(&tiled.to_string(), &[ALL]), expected);

    let ldtk = |display: &str| {
        let fields = json!([
            {"__identifier": "type", "__type": "LocalEnum.Monster", "__value": "Guard"},
            {"__identifier": "sight", "__type": "Int", "__value": 5},
            {"__identifier": "leash", "__type": "Int", "__value": null},
            {"__identifier": "patrol", "__type": "Array<Point>", "defUid": 9, "__value": [{"cx": 5, "cy": 1}, {"cx": 5, "cy": 3}]}]);
        let enemy =
            json!({"__identifier": "Enemy", "__grid": [1, 1], "px": [10, 10], "fieldInstances": fields});
        json!({"defs": {"entities": [{"fieldDefs": [{"uid": 9, "editorDisplayMode": display}]}]}, "levels": [{"layerInstances": [
            {"__identifier": "Things", "__type": "Entities", "__cWid": 7, "__cHei": 5, "__gridSize": 10, "entityInstances": [enemy]},
            {"__identifier": "Walls", "__type": "IntGrid", "__cWid": 7, "__cHei": 5, "__gridSize": 10, "intGridCsv": vec![0; 35]}]}]})
        .to_string()
    };
    assert_eq!(npcs(&ldtk("PointPath"), &[]), ["- [1, 1] sight 2"]);
    assert_eq!(npcs(&ldtk("PointPath"), &[ALL]), expected);
    assert_eq!(
        npcs(&ldtk("PointPathLoop"), &["npc.kind.enemy.leash=1"]),
        ["enemy [1, 1] sight 5 [1, 1][5, 1][5, 3]"]
    );
}

#[test]
fn a_fault_names_the_file_and_the_object_once_the_kind_applies() {
    let bob = |inside: &str| format!(r#"name="Bob" type="guard" x="15" y="15">{inside}"#);
    for (objects, cause) in [
        (vec![bob(&has(&[r#"name="sight" value="far""#]))], "`sight` cannot be `far`"),
        (vec![bob(&has(&[r#"name="patrol" value="west""#]))], "`patrol` names no single object"),
        (
            vec![bob(r#"<polyline points="0,0 40,0 10,10"/>"#)],
            "a waypoint of `guard` is in a wall, at [2, 2]",
        ),
        (vec![bob(r#"<polyline points="0,0 900,0"/>"#)], "outside the map"),
        (vec![bob(""), BEND.to_owned(), BEND.replace("40,20", "40,10")], "stands on two lines"),
        (vec![bob(""), r#"x="12" y="12">"#.to_owned()], "both spawn at [1, 1]"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("a.tmx", map(&Vec::from_iter(objects.iter().map(String::as_str)))).ok("board a.tmx");
        sandbox.refused(&format!("board a.tmx --set {ALL}"), &["a.tmx, line 2", "`Bob`", cause]);
    }
    let round_a_wall = map(&[&bob(r#"<polygon points="0,0 20,0 20,20 0,20"/>"#)]);
    Sandbox::new().write("a.tmx", round_a_wall).refused("board a.tmx", &["the middle of this line", ALL]);
}

fn npcs_and_notices(text: &str, settings: &[&str]) -> (Vec<String>, String) {
    let (found, notices) = read(Sandbox::new().write("a.tmx", text), "a.tmx", settings);
    (found.iter().map(described).collect(), notices)
}

#[test]
fn a_patrol_that_nobody_walks_is_named_and_is_no_enemy() {
    let guard = r#"type="guard" x="5" y="45">"#;
    for (stray, name) in [
        (BEND.to_owned(), "a line"),
        (format!(r#"name="Enemy path" {BEND}"#), "`Enemy path`"),
        (r#"name="waypoint 1" x="15" y="15"><point/>"#.to_owned(), "`waypoint 1`"),
        (r#"type="Waypoint" x="15" y="15"><point/>"#.to_owned(), "`Waypoint`"),
        (r#"name="patrol" x="10" y="10" width="50" height="10">"#.to_owned(), "`patrol`"),
    ] {
        let (text, named) = (map(&[guard, &stray]), format!("{name} at [1, 1] in layer `Enemies`"));
        let (found, notices) = npcs_and_notices(&text, &[]);
        assert!(
            found.len() == 2 && notices.contains(&named) && notices.contains("[npc.kind.guard]"),
            "{notices}"
        );
        for setting in [ALL, "npc.kind.guard.leash=1"] {
            let (found, notices) = npcs_and_notices(&text, &[setting]);
            assert_eq!(found, ["guard [0, 4] sight 2"]);
            assert!(notices.contains(&format!("no enemy walks: {named}")), "{notices}");
        }
    }
    let apart = map(&[guard, BEND])
        .replace("\n<object id=\"2\"", r#"</objectgroup><objectgroup name="Beats"><object"#);
    assert!(npcs_and_notices(&apart, &[ALL]).1.contains("a line at [1, 1] in layer `Beats`"));
    assert_eq!(npcs(&map(&[BEND]), &[ALL]), [format!("enemy [1, 1] sight 2 {THERE_AND_BACK}")]);
    assert_eq!(npcs(&map(&[guard, r#"name="patrol ghost" x="15" y="15">"#]), &[ALL]).len(), 2);
}

#[test]
fn a_line_that_is_snapped_to_a_tiles_anchor_runs_beside_it() {
    let bat = r#"gid="5" x="10" y="20" width="10" height="10">"#;
    let line = r#"x="10" y="20"><polyline points="0,0 40,0 40,20"/>"#;
    assert_eq!(npcs(&map(&[bat, line]), &[ALL]), [format!("bat [1, 1] sight 4 {THERE_AND_BACK}")]);
}

#[test]
fn a_layer_of_guards_has_enemies_once_kinds_apply() {
    let text = map(&[r#"x="15" y="15"><point/>"#, BEND]).replace("Enemies", "Night guards");
    let (found, notices) = npcs_and_notices(&text, &[]);
    assert!(found.is_empty() && notices.contains("`guard` (patrol)"), "{notices}");
    for setting in [ALL, "npc.kind.guard.leash=1"] {
        assert_eq!(npcs(&text, &[setting]), [format!("guard [1, 1] sight 2 {THERE_AND_BACK}")]);
    }
}

#[test]
fn an_enemy_by_a_property_alone_is_named_with_it() {
    let lamp = format!(r#"type="Lamp" x="15" y="15">{}"#, has(&[r#"name="view_radius" value="3""#]));
    let text = map(&[&lamp, r#"type="guard" x="5" y="45">"#]).replace("Enemies", "Things");
    assert!(npcs_and_notices(&text, &[ALL]).1.contains("properties: object `Lamp` by `view_radius`;"));
    assert_eq!(npcs(&text, &["npc.kind.guard.leash=1"]), ["guard [0, 4] sight 2"]);
}

#[test]
fn waypoints_may_each_name_the_next() {
    let point = |at: &str, property: &str, id: u32| {
        format!("{at}>{}", has(&[&format!(r#"name="{property}" type="object" value="{id}""#)]))
    };
    let walk = |last| {
        let guard = point(r#"type="guard" x="5" y="15""#, "patrol", 2);
        let points = [(r#"x="15" y="15""#, 3), (r#"x="55" y="15""#, 4), (r#"x="55" y="35""#, last)];
        let [a, b, c] = points.map(|(at, next)| point(at, "next", next));
        map(&[&guard, &a, &b, &c])
    };
    assert_eq!(npcs(&walk(0), &[ALL]), ["guard [0, 1] sight 2 [0, 1][1, 1][5, 1][5, 3][5, 1][1, 1]"]);
    assert_eq!(npcs(&walk(2), &[ALL]), ["guard [0, 1] sight 2 [1, 1][5, 1][5, 3]"]);
    Sandbox::new().write("a.tmx", walk(9)).refused(&format!("board a.tmx --set {ALL}"), &["`next` names no"]);
}

#[test]
fn a_layer_gives_its_enemies_values_and_numbered_classes_are_one_kind() {
    let own = format!(r#"type="guard_2" x="25" y="15">{}"#, has(&[r#"name="sight" value="1""#]));
    let layer = format!(r#""Enemies">{}"#, has(&[r#"name="sight" value="5""#]));
    let text = map(&[r#"type="guard1" x="15" y="15">"#, &own]).replace(r#""Enemies">"#, &layer);
    assert_eq!(npcs(&text, &[ALL]), ["guard [1, 1] sight 5", "guard [2, 1] sight 1"]);
    assert_eq!(
        npcs(&text, &[ALL, "npc.kind.guard1.leash=1"]),
        ["guard [2, 1] sight 1", "guard1 [1, 1] sight 5"]
    );
}
