#pragma once

#include "output/bytes.h"

namespace metaball {

/// Puts right what FFmpeg's encoders get wrong in a ProRes frame. A sound frame comes back as it was.
///
/// - prores_aw leaves sRGB out of the header, which FFmpeg's decoder believes over the container.
/// - Before FFmpeg 7, a 4444 frame claims a version of the format that has neither 4:4:4 nor alpha, and a slice whose
///   last alpha value differs from the one before lacks its last bit. Apple's hardware decoders are reported to drop or
///   garble that alpha.
Bytes mend_prores(ByteView frame);

}  // namespace metaball
