#pragma once

#include <string>

#include "jobs/studio.h"
#include "output/plan.h"

namespace metaball {

/// Provenance::source: a digest of all that shapes a job's files. It leaves out the device, the output's name and how
/// the work is divided, so that any machine can resume or join it. `selected` is the frames of all shards together.
std::string source_digest(const Scene& scene, const Take& take, const OutputPlan& plan, const FrameList& selected);

}  // namespace metaball
