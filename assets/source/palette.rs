//! The colors of everything in the foreground. Shadows lean to purple and highlights to yellow.

/// `0xRRGGBB`.
pub(crate) type Color = u32;
/// The tones of one material, lightest first.
pub(crate) type Ramp = [Color; 4];

pub(crate) const SKY: Color = 0xc1e9ff;
pub(crate) const OUTLINE: Color = 0x2e1a38;
pub(crate) const WHITE: Color = 0xffffff;

pub(crate) const CORAL: Ramp = [0xff9d6e, 0xf8614b, 0xd03d4e, 0x962b50];
pub(crate) const CREAM: Ramp = [0xfffbe6, 0xffeab8, 0xf3bd8c, 0xcf8a70];
pub(crate) const GOLD: Ramp = [0xfff3a0, 0xffd23e, 0xf29b2b, 0xbf6328];
pub(crate) const TEAL: Ramp = [0x9af5e6, 0x2cc6d0, 0x1b8cb0, 0x215a8c];
pub(crate) const GREEN: Ramp = [0xb4ec62, 0x56c447, 0x27944d, 0x1a6450];
pub(crate) const VIOLET: Ramp = [0xdfb0ff, 0xad70f2, 0x7e4bd0, 0x55339a];
pub(crate) const PINK: Ramp = [0xffd6e4, 0xff9fae, 0xf5559b, 0xb82f78];
pub(crate) const SLATE: Ramp = [0xdce4f2, 0x9eaacb, 0x6f77a4, 0x4c4c7a];
pub(crate) const ICE: Ramp = [0xffffff, 0xa8ecff, 0x58b8f0, 0x3478d0];
pub(crate) const SOOT: Ramp = [0xb09cb0, 0x7c6884, 0x584868, 0x3e3050];
pub(crate) const BRONZE: Ramp = [0xffcfa0, 0xe0915a, 0xb3603e, 0x7c3c34];

/// The color of a character in a grid. Four letters in a row name the four tones of a ramp.
pub(crate) fn parse_color(letter: char) -> Option<Color> {
    let tone = |ramp: Ramp, first: char| Some(ramp[letter as usize - first as usize]);
    match letter {
        '.' => None,
        'K' => Some(OUTLINE),
        'W' | '#' => Some(WHITE),
        'a'..='d' => tone(CORAL, 'a'),
        'e'..='h' => tone(CREAM, 'e'),
        'i'..='l' => tone(GOLD, 'i'),
        'm'..='p' => tone(TEAL, 'm'),
        'q'..='t' => tone(VIOLET, 'q'),
        'u'..='x' => tone(PINK, 'u'),
        _ => panic!("no color for {letter:?}"),
    }
}

/// The next darker tone of the same material, for limbs on the far side.
pub(crate) fn darken_color(color: Color) -> Color {
    [CORAL, CREAM, GREEN, VIOLET]
        .iter()
        .flat_map(|ramp| ramp.windows(2))
        .find(|pair| pair[0] == color)
        .map_or(color, |pair| pair[1])
}

/// The tone for a surface that faces the light (1) or faces away from it (-1).
pub(crate) fn select_shade(ramp: Ramp, light: f32) -> Color {
    ramp[[0.5, -0.15, -0.65].iter().filter(|&&step| light < step).count()]
}
