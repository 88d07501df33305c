#pragma once

namespace metaball {

/// Trades time for quality, in 3D sampling and in encoding.
enum class Quality { Draft, Default, High, Lossless };

}  // namespace metaball
