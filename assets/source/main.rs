//! Draws every sprite and synthesises every sound: `cargo run --example assets [OUTPUT_DIRECTORY]`.

mod biomes;
mod cactus;
mod classic;
mod collectibles;
mod dino;
mod effects;
mod fonts;
mod grid;
mod image;
mod music;
mod obstacles;
mod palette;
mod scenery;
mod shape;
mod sky;
mod spires;
mod synth;
mod tunes;
mod wasps;

use biomes::{crystals, forest, glacier, volcano};
use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
};

fn main() -> Result<(), Box<dyn Error>> {
    let output_directory = PathBuf::from(env::args_os().nth(1).unwrap_or("assets".into()));
    write_sprites(&output_directory.join("sprites"))?;
    write_icon(&output_directory.join("dino-run.ico"))?;
    write_sounds(&output_directory.join("sounds"))
}

fn write_sprites(directory: &Path) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(directory)?;
    for (name, image) in [
        ("dino", dino::create_sheet("head")),
        ("dino-hit", dino::create_sheet("head-hit")),
        ("cactus", cactus::create_sheet()),
        ("stone", obstacles::create_stone_sheet()),
        ("bird", obstacles::create_bird_sheet()),
        ("place-stone", obstacles::create_biome_stone_sheet(26, 20)),
        ("pebble", obstacles::create_biome_stone_sheet(15, 11)),
        ("spire", spires::create_sheet()),
        ("crystal", spires::create_crystal_sheet()),
        ("wasp", wasps::create_sheet()),
        ("swarm", wasps::create_swarm_sheet()),
        ("egg", collectibles::create_egg()),
        ("flag", collectibles::create_flag()),
        ("cloud", sky::create_cloud_sheet()),
        ("sun", sky::create_sun()),
        ("moon", sky::create_moon()),
        ("classic-scenery", scenery::create_classic_background()),
        ("classic-dino", classic::create_dino_sheet()),
        ("classic-cactus", cactus::create_classic_sprite()),
        ("classic-stone", obstacles::create_classic_stone()),
        ("font", fonts::create_font_sheet()),
        ("logo", fonts::create_logo()),
        ("medal", fonts::create_medal_sheet()),
        ("icon", dino::create_icon()),
    ] {
        image.save_png(&directory.join(format!("{name}.png")))?;
    }
    for (biome, far, near, earth) in [
        (
            "desert",
            scenery::create_far_layer(),
            scenery::create_near_layer(),
            scenery::SAND_PALETTE,
        ),
        ("forest", forest::create_far_layer(), forest::create_near_layer(), forest::GROUND_PALETTE),
        (
            "glacier",
            glacier::create_far_layer(),
            glacier::create_near_layer(),
            glacier::GROUND_PALETTE,
        ),
        (
            "volcano",
            volcano::create_far_layer(),
            volcano::create_near_layer(),
            volcano::GROUND_PALETTE,
        ),
        (
            "crystals",
            crystals::create_far_layer(),
            crystals::create_near_layer(),
            crystals::GROUND_PALETTE,
        ),
    ] {
        for (layer, image) in
            [("far", far), ("near", near), ("ground", scenery::create_ground_layer(52, earth))]
        {
            image.save_png(&directory.join(format!("{biome}-{layer}.png")))?;
        }
    }
    Ok(())
}

/// For Windows, which picks the nearest size.
fn write_icon(path: &Path) -> Result<(), Box<dyn Error>> {
    let (icon, mut sizes) = (dino::create_icon(), ico::IconDir::new(ico::ResourceType::Icon));
    for size in [32, 64, 256] {
        let at = |it: i32| it * icon.width / size;
        let scaled = image::Image::from_fn(size, size, |x, y| icon.get_pixel(at(x), at(y)));
        let image = ico::IconImage::from_rgba_data(size as u32, size as u32, scaled.to_rgba());
        sizes.add_entry(ico::IconDirEntry::encode(&image)?);
    }
    Ok(sizes.write(fs::File::create(path)?)?)
}

fn write_sounds(directory: &Path) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(directory)?;
    for (name, sound) in [
        ("music", music::DESERT.synthesize_clip()),
        ("egg", effects::synthesize_egg_pickup()),
        ("streak-broken", effects::synthesize_broken_streak()),
        ("warn-hop", effects::synthesize_hop_warning()),
        ("jump", effects::synthesize_jump()),
        ("land", effects::synthesize_landing()),
        ("hit", effects::synthesize_hit()),
        ("milestone", effects::synthesize_milestone()),
        ("record", effects::synthesize_high_score()),
        ("warn-jump", effects::synthesize_jump_warning()),
        ("warn-duck", effects::synthesize_duck_warning()),
        ("click", effects::synthesize_click()),
        ("count", effects::synthesize_countdown()),
    ] {
        sound.save_wav(&directory.join(format!("{name}.wav")), 1)?;
    }
    for (biome, tune) in [
        ("forest", tunes::FOREST),
        ("glacier", tunes::GLACIER),
        ("volcano", tunes::VOLCANO),
        ("crystals", tunes::CRYSTALS),
    ] {
        // At half the rate, which halves the download and loses only some of the hi-hat.
        tune.synthesize_clip().save_wav(&directory.join(format!("music-{biome}.wav")), 2)?;
    }
    Ok(())
}
