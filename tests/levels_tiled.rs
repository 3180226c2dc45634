//! Tiled maps, each compared with the same level drawn as text.

mod support;

use std::io::Write;

use base64::Engine;
use support::Sandbox;

const HEADER: &str = r#"orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16""#;
const TILES: [u32; 12] = [0, 1, 0, 0, 0, 0x8000_0002, 0, 1, 0, 0, 0, 0];
const DRAWN: &str = "S#..\n.#.#\n...G\n";

fn map(header: &str, layers: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map version=\"1.10\" {header}>\n<tileset firstgid=\"1\" source=\"art.tsx\"/>\n{layers}\n</map>\n"
    )
}

fn layer(name: &str, format: &str, data: &str) -> String {
    format!("<layer name=\"{name}\" width=\"4\" height=\"3\"><data {format}>\n{data}\n</data></layer>")
}

fn csv_layer(name: &str, tiles: &[u32]) -> String {
    layer(name, r#"encoding="csv""#, &tiles.iter().map(u32::to_string).collect::<Vec<_>>().join(","))
}

fn packed_layer(compression: &str, tiles: &[u32]) -> String {
    let (bytes, mut packed): (Vec<u8>, _) =
        (tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect(), Vec::new());
    match compression {
        "gzip" => flate2::write::GzEncoder::new(&mut packed, Default::default()).write_all(&bytes).unwrap(),
        "zlib" => flate2::write::ZlibEncoder::new(&mut packed, Default::default()).write_all(&bytes).unwrap(),
        _ => {
            packed =
                ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest)
        }
    }
    let text = base64::engine::general_purpose::STANDARD.encode(packed);
    layer("Walls", &format!(r#"encoding="base64" compression="{compression}""#), &text)
}

fn objects(name: &str, objects: &[&str]) -> String {
    let objects = objects.iter().map(|object| format!("\n<object {object}</object>"));
    format!("<objectgroup name=\"{name}\">{}</objectgroup>", objects.collect::<String>())
}

fn drawn(map: &str, options: &str) -> String {
    Sandbox::new().write("a.tmx", map).ok(&format!("board a.tmx --out - --format text {options}"))
}

#[track_caller]
fn refused(map: &str, parts: &[&str]) {
    Sandbox::new().write("a.tmx", map).refused("board a.tmx", parts);
}

#[test]
fn a_tile_layer_is_read_in_every_encoding() {
    for compression in ["gzip", "zlib", "zstd"] {
        assert_eq!(drawn(&map(HEADER, &packed_layer(compression, &TILES)), ""), DRAWN);
    }
    let layers = format!(
        "{}<group name=\"g\">{}</group>",
        csv_layer("Wall decor", &[1; 12]),
        csv_layer("collisionLayer", &TILES)
    );
    assert_eq!(drawn(&format!("\u{feff}{}", map(HEADER, &layers).replace('\n', " \r\n")), ""), DRAWN);
}

#[test]
fn tiles_may_be_elements_or_be_laid_out_as_other_tools_write_them() {
    let element = |gid| if gid == 0 { "<tile/>\n".to_owned() } else { format!("<tile gid=\"{gid}\"/>\n") };
    let csv = TILES.map(|gid| format!("{gid},")).concat();
    for walls in [
        layer("Walls", "", &TILES.map(element).concat()),
        layer("Walls", r#"encoding="csv" compression="""#, &format!("<!-- all rows --><![CDATA[{csv}]]>")),
        packed_layer("gzip", &TILES).replace("H4sI", "H4sI\n  "),
    ] {
        assert_eq!(drawn(&map(HEADER, &walls), ""), DRAWN, "{walls}");
    }
}

#[test]
fn a_maps_art_and_properties_have_no_say() {
    let plain = map(HEADER, &csv_layer("Walls", &TILES));
    let embedded = |more: &str, inside: &str| {
        format!(r#"<tileset firstgid="1" tilewidth="16" tileheight="16" {more}>{inside}</tileset>"#)
    };
    for art in [
        String::new(),
        r#"<tileset firstgid="1" source="art.tsx"> </tileset>"#.to_owned(),
        embedded("", r#"<image source="art.png"/>"#),
        embedded(r#"tilecount="4000000000" spacing="4294967295""#, r#"<image width="1"/>"#),
        embedded("", r#"<wangsets><wangset><wangtile tileid="0" wangid="0x10101010"/></wangset></wangsets>"#),
        r#"<properties><property name="lives" type="int" value=""/></properties><imagelayer/>"#.to_owned(),
    ] {
        let map = plain.replace(r#"<tileset firstgid="1" source="art.tsx"/>"#, &art);
        assert_eq!(drawn(&map, ""), DRAWN, "{art}");
    }
}

#[test]
fn marks_may_share_the_wall_layer() {
    let things = [
        r#"name="wall" x="16" y="0" width="16" height="32">"#,
        r#"name="fence end" x="48" y="16" width="16" height="16">"#,
        r#"name="player" x="32" y="0" width="16" height="16">"#,
        r#"name="Bob's" type="enemy" x="0" y="32" width="16" height="16">"#,
    ];
    assert_eq!(drawn(&map(HEADER, &objects("obstacles", &things)), ""), ".#S.\n.#.#\nN..G\n");
}

#[test]
fn an_exit_may_reach_over_the_edge_or_be_overridden() {
    let with_exit = |exit| map(HEADER, &(csv_layer("Walls", &TILES) + &objects("Exit", &[exit])));
    assert_eq!(drawn(&with_exit(r#"x="60" y="0" width="32" height="16">"#), ""), "S#.G\n.#.#\n....\n");
    assert_eq!(drawn(&with_exit(r#"x="99" y="0">"#), "--set board.goal=3,2"), DRAWN);
}

#[test]
fn an_infinite_map_is_the_box_around_its_tiles() {
    let chunk = |x, tiles| format!(r#"<chunk x="{x}" y="-1" width="2" height="2">{tiles}</chunk>"#);
    let walls = layer("Walls", r#"encoding="csv""#, &(chunk(-2, "1,0,0,0") + &chunk(0, "0,0,0,1")));
    let start = objects("Player", &[r#"x="-16" y="0" width="16" height="16">"#]);
    assert_eq!(drawn(&map(&format!("{HEADER} infinite=\"1\""), &(walls + &start)), ""), "#...\n.SG#\n");
}

#[test]
fn objects_mark_the_start_goals_and_spawns() {
    let things = objects(
        "Things",
        &[
            r#"name="PlayerSpawn" x="40" y="8"><point/>"#,
            r#"type="exit" x="0" y="0" width="32" height="32">"#,
            r#"name="coin" x="48" y="32" width="16" height="16">"#,
        ],
    );
    let enemies = objects("Enemies", &[r#"name="bob" gid="1" x="16" y="48" width="16" height="16">"#]);
    let enemies = format!(r#"<group name="g" offsetx="16">{enemies}</group>"#);
    assert_eq!(
        drawn(&map(HEADER, &(csv_layer("Walls", &TILES) + &things + &enemies)), ""),
        "G#S.\nG#.#\n..N.\n"
    );
}

#[test]
fn shapes_block_the_cells_that_they_cover_and_lines_are_thin_walls() {
    for shapes in [
        [r#"x="17" y="1" width="14" height="30">"#, r#"x="48" y="16" width="16" height="16"><ellipse/>"#],
        [r#"x="32" y="0" width="32" height="16" rotation="90">"#, r#"gid="1" x="48" y="32">"#],
        [
            r#"x="16" y="0"><polygon points="0,0 16,0 16,32 0,32"/>"#,
            r#"x="48" y="16" width="99" height="16">"#,
        ],
    ] {
        assert_eq!(drawn(&map(HEADER, &objects("Wall", &shapes)), ""), DRAWN);
    }
    let line = objects("Wall", &[r#"x="16" y="0"><polyline points="0,0 0,32 32,32"/>"#]);
    let expected = "\
+---+---+---+---+
| S |           |
+   +   +   +   +
|   |           |
+   +---+---+   +
|             G |
+---+---+---+---+
";
    assert_eq!(drawn(&map(HEADER, &line), ""), expected);
}

#[test]
fn a_tileset_gives_its_tiles_their_class_and_anchor() {
    let tileset = r#"<tileset name="art" tilewidth="16" tileheight="16" tilecount="1" columns="1"
        objectalignment="topleft"><tile id="0" type="ghost"/></tileset>"#;
    let things = objects("Things", &[r#"gid="1" x="32" y="16" width="16" height="16">"#]);
    let sandbox = Sandbox::new();
    sandbox
        .write("maps/art.tsx", tileset)
        .write("maps/a.tmx", map(HEADER, &(csv_layer("Walls", &TILES) + &things)));
    assert_eq!(sandbox.ok("board maps/a.tmx --out - --format text"), "S#..\n.#N#\n...G\n");
}

#[test]
fn an_isometric_map_is_a_grid_too() {
    let header = HEADER.replace("orthogonal", "isometric").replace("tilewidth=\"16\"", "tilewidth=\"32\"");
    let layers = csv_layer("Walls", &TILES) + &objects("Start", &[r#"x="40" y="8"><point/>"#]);
    assert_eq!(drawn(&map(&header, &layers), ""), ".#S.\n.#.#\n...G\n");
}

#[test]
fn without_a_clear_wall_layer_the_layers_are_listed_and_may_be_named() {
    let rock = objects("Rocks", &[r#"x="48" y="0" width="16" height="16">"#]);
    let unclear = map(HEADER, &format!("<group name=\"Land\">{}</group>{rock}", csv_layer("Trees", &TILES)));
    refused(&unclear, &["board.wall_layer", "Land/Trees (tiles)", "Rocks (objects)"]);
    refused(
        &map(HEADER, &(csv_layer("Walls", &TILES) + &objects("Collision", &[]))),
        &["2 layers", "Collision"],
    );
    for name in ["trees", "Land", "Land/Trees"] {
        assert_eq!(drawn(&unclear, &format!("--set board.wall_layer={name}")), DRAWN);
    }
    assert_eq!(drawn(&unclear, "--set board.wall_layer=Trees,Rocks"), "S#.#\n.#.#\n...G\n");
    Sandbox::new()
        .write("a.tmx", unclear)
        .refused("board a.tmx --set board.wall_layer=Tree", &["no layer `Tree`", "Rocks"]);
}

#[test]
fn a_misplaced_object_has_its_line() {
    let with_starts =
        |starts: &[&str]| map(HEADER, &(csv_layer("Walls", &TILES) + &objects("Start", starts)));
    refused(&with_starts(&[r#"x="20" y="4">"#]), &["line 7, column 1", "the start is in a wall, at [1, 0]"]);
    refused(&with_starts(&[r#"x="4" y="4">"#, r#"x="4" y="20">"#]), &["line 8, column 1", "two starts"]);
    refused(&with_starts(&[r#"x="-4" y="4">"#]), &["line 7, column 1", "outside the map"]);
}

#[test]
fn a_damaged_or_hostile_map_is_refused() {
    let walls = csv_layer("Walls", &TILES);
    refused(&map(HEADER, &csv_layer("Walls", &TILES[..5])), &["line 4", "a layer of 12 tiles has 5"]);
    refused(&map(HEADER, &packed_layer("zstd", &[0; 100_000])), &["a layer of 12 tiles has more"]);
    refused(&map(&HEADER.replace("\"4\"", "\"4000000\""), &walls), &["line 2", "at most 10,000"]);
    refused(&map(&HEADER.replace("orthogonal", "hexagonal"), &walls), &["orthogonal or isometric"]);
    refused(&map(HEADER, &layer("Walls", "", "<tile gid=\"1\"/>")), &["a layer of 12 tiles has 1"]);
    refused(&map(HEADER, &"<group>".repeat(100_000)), &["more than 64 deep"]);
    refused(&map(HEADER, &walls).replace("</map>", ""), &["ends within <map>"]);

    let sandbox = Sandbox::new();
    sandbox.write("a.tmx", map(HEADER, &objects("Walls", &["template=\"a.tx\">"])));
    sandbox.refused("board a.tmx", &["a.tx", "templates detached"]);
    sandbox.write("a.tx", "<template><object template=\"a.tx\"/></template>");
    sandbox.refused("board a.tmx", &["name each other"]);
    sandbox.write("art.tsx", "\n<tileset><tile id=\"0\"></tileset>");
    sandbox.refused("board a.tmx", &["art.tsx, line 2", "damaged"]);
}
