#pragma once

#include "output/ffmpeg/av.h"

namespace metaball {

/// The options for a plan's encoder: those that its quality calls for, then the user's. Throws InputError.
EncoderSettings encoder_settings(const OutputPlan& plan, const AVCodec& encoder, const OutputOptions& options);

}  // namespace metaball
