//! Why no loop that redraws a die can reach its bound of 256.

/// The longest run of draws of `below(SIDES)` that lacks some face, over the generator's period.
fn longest_wait<const SIDES: usize>() -> u64 {
    let (mut state, mut seen_at, mut longest) = (0u32, [0u64; SIDES], 0);
    // Bit 31 never reaches an output, so the outputs repeat after 2³¹ steps.
    for step in 1..=(1u64 << 31) + 1024 {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        let face = (state >> 16 & 0x7FFF) as usize % SIDES;
        longest = longest.max(step - seen_at[face]);
        seen_at[face] = step;
    }
    longest
}

#[test]
#[ignore = "walks the whole period five times; run it with --release"]
fn every_face_comes_up_within_256_draws() {
    let waits = [
        longest_wait::<2>,
        longest_wait::<3>,
        longest_wait::<4>,
        longest_wait::<5>,
        longest_wait::<6>,
    ]
    .map(|wait| wait());
    println!("the longest waits for dice of 2 to 6 sides: {waits:?}");
    assert!(waits.iter().all(|&wait| wait <= 256));
}
