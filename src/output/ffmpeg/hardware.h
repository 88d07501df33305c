#pragma once

#include "output/ffmpeg/av.h"

// Some hardware encoders take 4:2:0 only with U and V interleaved (Quick Sync), or only in their device's own memory
// (VA-API, Vulkan). Others (NVENC) take what the renderer makes, and need nothing from here.

namespace metaball {

/// NV12 or P010 for 4:2:0 of 8 or 10 bits; else none.
AVPixelFormat semi_planar(AVPixelFormat planar);

/// How an encoder takes frames that are on a device, or null if it doesn't.
const AVCodecHWConfig* device_frames(const AVCodec& codec);

/// Opens the first device that suits an encoder whose format is semi-planar, and has it take frames from there.
void attach_device(AVCodecContext& encoder);

/// A planar 4:2:0 frame as `encoder` takes it.
av::Frame to_hardware(const AVFrame& planar, const AVCodecContext& encoder);

}  // namespace metaball
