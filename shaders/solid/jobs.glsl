// A job is one sample's rays. Its loops must stay within llvmpipe's cap (see loop_guard.glsl), and be brief on any
// device. A job that can't is given up, and run again by a team of invocations that split each list of balls between
// them and do all else in step. Which jobs those are depends on nothing but the job, so pictures are repeatable.

#include "loop_guard.glsl"

#if TEAM == 1
layout(local_size_x = 64) in;
const int trip_allowance = 6000;  // Eight lanes share the cap, and at worst they take turns.
#else
layout(local_size_x = TEAM) in;
const int trip_allowance = 56000;
#endif

layout(std430, binding = 6) buffer GivenUp {
  int given_up_count;
  int given_up_jobs[];
};

layout(std430, binding = 7) readonly buffer Retried {
  int retried_count;
  int retried_jobs[];
};

uniform ivec2 u_jobs;  // This submission's first job, and the one after its last.
uniform int u_row_stride;  // Has no factor in common with the number of rows.

int trips_left = trip_allowance;

#if TEAM == 1

int team_place() { return 0; }

// -1 for an invocation with nothing to do.
int my_job() {
  // llvmpipe gives each thread some consecutive rows of groups. Shuffled, the shares are about as much work as each other.
  int row = int(gl_WorkGroupID.y) * u_row_stride;
  row -= int(gl_NumWorkGroups.y) * int((float(row) + 0.5) / float(gl_NumWorkGroups.y));  // It has no vector remainder.
  int job = u_jobs.x + 64 * row * int(gl_NumWorkGroups.x) + int(gl_GlobalInvocationID.x);
  if (job >= u_jobs.y) trips_left = -1;
  return job < u_jobs.y ? job : -1;
}

vec4 team_sum(vec4 value) { return value; }

const int team_sum_trips = 0;

#else

int team_place() { return int(gl_LocalInvocationID.x); }

int my_job() { return retried_jobs[u_jobs.x + int(gl_WorkGroupID.x)]; }

shared vec4 team_values[TEAM];

void meet_team() {
  memoryBarrierShared();
  barrier();
}

vec4 team_sum(vec4 value) {
  int place = team_place();
  team_values[place] = value;
  for (int stride = TEAM / 2; stride > 0; stride /= 2) {
    meet_team();
    if (place < stride) {
      value += team_values[place + stride];
      team_values[place] = value;
    }
  }
  meet_team();
  value = team_values[0];
  meet_team();
  return value;
}

const int team_sum_trips = 11;

#endif

// Pays for one pass over a list, or gives up the job.
bool afford(int list_length) {
  trips_left -= list_length / (4 * TEAM) + 4 + 3 * team_sum_trips;
  return trips_left >= 0;
}

// Call this last. True for the one invocation that should store the job's result.
bool finish_job(int job) {
  guard_loops();
  bool leader = job >= 0 && team_place() == 0;
  if (leader && trips_left < 0) given_up_jobs[atomicAdd(given_up_count, 1)] = job;
  return leader && trips_left >= 0;
}

// Each 64 jobs cover a block of 8 by 8 texels, and neighbouring jobs are near each other in it.
ivec2 block_texel(int job) { return ivec2((job & 3) | (job >> 1 & 4), (job >> 2 & 1) | (job >> 3 & 6)); }
