#pragma once

#include <memory>

#include "core/image.h"
#include "output/plan.h"
#include "output/provenance.h"

namespace metaball {

/// Where frames go. Any call may throw WriteError or Interrupted. A sink that is destroyed before finish() leaves
/// nothing unfinished behind, and earlier files as they were.
class Sink {
 public:
  Sink() = default;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  virtual ~Sink() = default;

  /// If true, write() may be called from many threads at once and in any order, and its file is in place when it
  /// returns. If false, all calls come one at a time and in order, from any thread.
  virtual bool concurrent() const { return false; }

  /// If true, every frame is rendered twice: all go to survey(), in order, before the first goes to write().
  virtual bool needs_survey() const { return false; }
  virtual void survey(const Image& /*image*/) {}

  /// `frame` is the number in the scene, which names a sequence's file. Other sinks play frames in the order given.
  /// The sink may keep a copy of `image`, so its bytes must not change afterwards.
  virtual void write(int frame, const Image& image) = 0;

  virtual void finish() = 0;
};

/// Makes missing folders, and removes what killed runs left there. Throws WriteError at once if the folder can't be
/// written to. SIGPIPE must be ignored or handled by then; a closed pipe throws ClosedPipe (output/staged_file.h).
std::unique_ptr<Sink> open_sink(const OutputPlan& plan, const Provenance& record);

}  // namespace metaball
