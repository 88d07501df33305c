#pragma once

#include <deque>
#include <future>

#include "output/sink.h"
#include "output/staged_file.h"

namespace metaball {

/// An animated WebP, from stills that FFmpeg encodes on all cores. Of FFmpeg's own two ways to animate them, one holds
/// every frame until the end and the other leaves trails on a transparent background.
class WebpSink : public Sink {
 public:
  WebpSink(OutputPlan plan, Provenance record);

  void write(int frame, const Image& image) override;
  void finish() override;

 private:
  void write_oldest();

  OutputPlan plan_;
  Provenance record_;
  StagedFile file_;
  std::deque<std::future<Bytes>> stills_;
  int frames_written_ = 0;
};

}  // namespace metaball
