#pragma once

/// The method's constants. They were fitted together, by an evolution strategy, on synthetic scenes of one to thirty
/// looks. No real data went into them. Qualities and scores are in the units of `Quality`.
namespace fieldscope::unwrap::tuning {

// The filter.
inline constexpr float brightest = 3;      ///< the limit on a magnitude, over the typical one of its tile
inline constexpr float noise_floor = 3.4;  ///< under which a spectrum counts for nothing, in units of its noise
inline constexpr float saturation = 260;   ///< over which it passes unchanged, in a window of 8
inline constexpr float share_of_8 = 0.64;  ///< of each size of window in the blend
inline constexpr float share_of_16 = 0.21;
inline constexpr float share_of_32 = 0.14;
inline constexpr float raw_share = 1.8;    ///< of the samples themselves, where there are no residues
inline constexpr float clean_share = 30;   ///< the same in a whole tile without any; it outweighs the filter
inline constexpr float raw_doubt = 0.75;   ///< how fast each residue nearby lowers that
inline constexpr float raw_trace = 0.005;  ///< what is always left of it

// Limits on what enters a quality.
inline constexpr float least_scatter = 0.004;
inline constexpr float least_coherence = 0.03;

// The limit that coherence sets to quality. These three were chosen by a search of their own.
inline constexpr float noise_coherence = 0.14;  ///< a local mean up to this is that of water
inline constexpr float noise_quality = 0.4;     ///< the most there: too little for a label or a trusted border
inline constexpr float ample_coherence = 0.3;   ///< more counts no more in that mean

// The four stages of growth: the quality that a pixel needs, and the radians by which it may deviate.
inline constexpr float first_quality = 430;
inline constexpr float second_quality = 35;
inline constexpr float third_quality = 1.6;
inline constexpr float fourth_quality = 0.12;
inline constexpr float first_deviation = 0.45;
inline constexpr float second_deviation = 0.75;
inline constexpr float last_deviation = 1.6;

// The scores that borders need. Components are the groups at `trusted_score`; bridges start again from a higher one.
inline constexpr float first_score = 1800;
inline constexpr float trusted_score = 2;
inline constexpr float bridge_score = 200;
inline constexpr float last_score = 0.012;
inline constexpr float small_region = 80;  ///< pixels, over which a group needs a better score

// Bridges.
inline constexpr float pier_quality = 0.9;
inline constexpr float pier_pixels = 31;  ///< of that quality, out of 64
inline constexpr int pier_size = 300;     ///< the pixels that its group needs
inline constexpr float bridge_weight = 39;
inline constexpr float bridge_reach = 24;     ///< pixels, over which the variance doubles
inline constexpr float bridge_bend = 0.015;   ///< the variance for each squared radian that the two ends differ by
inline constexpr float bridge_rough = 0.083;  ///< the usual scatter of slopes, in radians a pixel

// Repair.
inline constexpr float solid_quality = 2.7;     ///< a pixel needs none
inline constexpr float plane_quality = 12;      ///< a pixel counts fully in the surface
inline constexpr float plane_gain = 3.5;        ///< a square needs one part in this many filled
inline constexpr float most_smoothing = 0.5;    ///< radians by which a grown pixel gives way
inline constexpr int mainland = 4096;           ///< pixels; smaller groups are laid onto the surface of larger ones
inline constexpr float reliable_quality = 1.8;  ///< gives a reliability of one half

}  // namespace fieldscope::unwrap::tuning
