#pragma once

// The checks that keep finished work from being lost. Each throws InputError.

#include <vector>

#include "jobs/job.h"

namespace metaball {

/// No two jobs may write the same file.
void refuse_shared_outputs(const std::vector<Job>& jobs);

/// No job may write a file that any job reads, under whatever name.
void refuse_replacing_inputs(const std::vector<Job>& jobs);

/// A shard may replace an earlier version of itself, but neither another shard nor a whole video.
void refuse_replacing_other_shard(const Job& job);

}  // namespace metaball
