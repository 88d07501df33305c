// The real program against made-up devices: see fake_driver.cpp.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/sandbox.h"

namespace metaball {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class FakeDevices : public testing::Test {
 protected:
  FakeDevices() {
    box.write("s.json",
              R"({"size": [32, 32], "fps": 10, "duration": 2, "balls": [{"orbit": {"radius": 0.3, "period": 2}}]})");
  }

  CommandResult run(const std::string& devices, const std::string& command) const {
    return box.run(
        fmt::format("unset CUDA_VISIBLE_DEVICES METABALL_DEVICE\n"
                    "export __EGL_VENDOR_LIBRARY_FILENAMES='{}' FAKE_DEVICES='{}'\n{}",
                    FAKE_DRIVER_JSON, devices, command));
  }

  CommandResult render(const std::string& devices, const std::string& request,
                       const std::string& variables = "") const {
    return run(devices, fmt::format("{} metaball render s.json -o s.png --device {}", variables, request));
  }

  /// The first word of the name of the device that drew the picture.
  std::string chosen(const std::string& devices, const std::string& request, const std::string& variables = "") const {
    const CommandResult result = render(devices, request, variables);
    EXPECT_EQ(result.code, 0) << result;
    const std::size_t start = result.err.find("Device: ") + 8;
    return result.err.substr(start, result.err.find_first_of(", ", start) - start);
  }

  Sandbox box;
};

TEST_F(FakeDevices, AutoTakesTheFirstGpuThatWorks) {
  EXPECT_EQ(chosen("software broken old disguised amd nvidia0", "auto"), "amd");
  EXPECT_EQ(chosen("blind software", "auto"), "blind");
}

TEST_F(FakeDevices, AutoFallsBackToSoftwareAndSaysSo) {
  EXPECT_THAT(render("broken old software", "auto").err,
              AllOf(HasSubstr("Device: llvmpipe"), HasSubstr("(software)"), HasSubstr("metaball devices")));
  EXPECT_EQ(chosen("disguised broken", "auto"), "llvmpipe");
}

TEST_F(FakeDevices, ADriversComplaintsAboutAnotherDeviceAreNotShown) {
  EXPECT_EQ(render("broken amd", "auto --quiet").err, "");
}

TEST_F(FakeDevices, GpuNeverFallsBackAndGivesEachDevicesReason) {
  const CommandResult result = render("broken old disguised software", "gpu");
  EXPECT_EQ(result.code, 3);
  EXPECT_THAT(result.err, AllOf(HasSubstr("failed to open broken_dri.so"), HasSubstr("no OpenGL 4.3"),
                                HasSubstr("device 2, llvmpipe"), HasSubstr("software, not a GPU")));
  EXPECT_THAT(box.files(), testing::ElementsAre("s.json"));
}

TEST_F(FakeDevices, SoftwareNeverTakesAGpu) {
  EXPECT_EQ(chosen("nvidia0 amd software", "software"), "llvmpipe");
  EXPECT_EQ(render("nvidia0 amd", "software").code, 3);
}

TEST_F(FakeDevices, AnIndexIsThatDeviceOrNone) {
  EXPECT_EQ(chosen("software amd nvidia0", "2"), "nvidia0");
  EXPECT_EQ(chosen("software amd nvidia0", "0"), "llvmpipe");
  EXPECT_EQ(render("broken amd", "0").code, 3);
  const CommandResult beyond = render("broken amd", "2");
  EXPECT_EQ(beyond.code, 3);
  EXPECT_THAT(beyond.err, HasSubstr("there is no device 2"));
}

TEST_F(FakeDevices, TheVariableChoosesUnlessTheFlagDoes) {
  EXPECT_EQ(run("software", "METABALL_DEVICE=gpu metaball render s.json -o s.png").code, 3);
  EXPECT_EQ(chosen("amd software", "auto", "METABALL_DEVICE=software"), "amd");
}

TEST_F(FakeDevices, NvidiaCardsFollowCudaVisibleDevices) {
  const std::string devices = "amd nvidia2 nvidia0 nvidia1 software";
  EXPECT_EQ(chosen(devices, "gpu", "CUDA_VISIBLE_DEVICES=0"), "nvidia0");
  EXPECT_EQ(chosen(devices, "auto", "CUDA_VISIBLE_DEVICES=1,2"), "nvidia1");
  EXPECT_EQ(chosen(devices, "gpu", "CUDA_VISIBLE_DEVICES=GPU-10000000-0000-0000-0000-000000000000"), "nvidia1");
  EXPECT_EQ(chosen(devices, "gpu", "CUDA_VISIBLE_DEVICES="), "amd");
}

TEST_F(FakeDevices, AHiddenCardIsOutOfReachByIndexAndThroughMesa) {
  const std::string devices = "nvidia0 mesa0 software";
  EXPECT_EQ(chosen(devices, "auto", "CUDA_VISIBLE_DEVICES="), "llvmpipe");
  for (const char* request : {"gpu", "0", "1"}) {
    const CommandResult result = render(devices, request, "CUDA_VISIBLE_DEVICES=1");
    EXPECT_EQ(result.code, 3);
    EXPECT_THAT(result.err, HasSubstr(R"(left out by CUDA_VISIBLE_DEVICES="1")"));
  }
}

TEST_F(FakeDevices, TheListShowsEveryDeviceAndWhatAutoTakes) {
  const CommandResult result = run("software broken nvidia3 blind", "metaball devices");
  EXPECT_EQ(result.code, 0);
  EXPECT_EQ(result.err, "");
  EXPECT_THAT(result.out, testing::ContainsRegex("^0  software  llvmpipe[^<]*"
                                                 "1  unusable  /dev/dri/card-broken\n.*broken_dri.so\n"
                                                 "2  GPU       nvidia3, Mesa [^\n]*  <- auto\n *GPU-30000000-0000-.*"
                                                 "3  GPU       blind[^<]*can't report a reset\n"));
  EXPECT_THAT(run("broken amd", "metaball devices --json").out,
              HasSubstr(R"("software":false,"usable":true,"auto":true,"problem":"")"));
}

TEST_F(FakeDevices, WithNoUsableDeviceTheListFailsWithAdvice) {
  for (const char* devices : {"", "broken"}) {
    const CommandResult result = run(devices, "metaball devices");
    EXPECT_EQ(result.code, 3);
    EXPECT_THAT(result.out, HasSubstr("__EGL_VENDOR_LIBRARY_FILENAMES may hide"));
    EXPECT_EQ(render(devices, "auto").code, 3);
  }
}

TEST_F(FakeDevices, NoDriverAtAllIsAnErrorAndNotACrash) {
  const CommandResult result = box.run("__EGL_VENDOR_LIBRARY_FILENAMES=none.json metaball render s.json -o s.png");
  EXPECT_EQ(result.code, 3);
  EXPECT_THAT(result.err, HasSubstr("no device can be used"));
}

TEST_F(FakeDevices, ALostContextPublishesNoStaleFrame) {
  ASSERT_EQ(run("amd", "metaball render s.json -o whole/##.png").code, 0);
  const CommandResult result = run("amd", "FAKE_RESET_AFTER=19 metaball render s.json -o cut/##.png");
  EXPECT_EQ(result.code, 3);
  EXPECT_THAT(result.err, HasSubstr("the device was reset"));
  EXPECT_LT(box.files("cut").size(), 20U);
  for (const std::string& name : box.files("cut"))
    EXPECT_EQ(box.read("cut/" + name), box.read("whole/" + name)) << name;
}

TEST_F(FakeDevices, ALostContextLeavesTheEarlierStillAndWritesNoReference) {
  box.write("s.png", "earlier");
  EXPECT_EQ(render("amd", "gpu", "FAKE_RESET_AFTER=0").code, 3);
  EXPECT_EQ(box.read("s.png"), "earlier");
  EXPECT_EQ(run("amd", "FAKE_RESET_AFTER=0 metaball check s.json --references r --update --junit j.xml").code, 3);
  EXPECT_THAT(box.files(), testing::ElementsAre("j.xml", "s.json", "s.png"));
  EXPECT_THAT(box.read("j.xml"), HasSubstr(R"(errors="1")"));
}

TEST_F(FakeDevices, TheSceneAfterAResetGetsANewContext) {
  EXPECT_EQ(run("amd", "cp s.json t.json; FAKE_RESET_AFTER=0 metaball render s.json t.json -o {scene}.png").code, 3);
  EXPECT_THAT(box.files(), testing::ElementsAre("s.json", "t.json", "t.png"));
}

TEST_F(FakeDevices, AFailureSaysWhenTheReferenceIsFromAnotherDevice) {
  ASSERT_EQ(run("amd", "metaball check s.json --references r --update").code, 0);
  const std::string changed = "metaball check s.json --references r --set balls[0].radius=0.2";
  EXPECT_THAT(run("nvidia0", changed).err, testing::ContainsRegex("made on amd, .*this picture on nvidia0"));
  EXPECT_THAT(run("amd", changed).err, AllOf(HasSubstr("failed"), Not(HasSubstr("was made"))));
}

}  // namespace
}  // namespace metaball
