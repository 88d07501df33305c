#include "output/staged_file.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <future>

#include "core/interrupt.h"
#include "output/film.h"

namespace metaball {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::ExitedWithCode;
using testing::HasSubstr;
using testing::SizeIs;
using testing::ThrowsMessage;

TEST(StagedFile, KeepsTheEarlierFileUntilItIsCommitted) {
  const Sandbox box;
  box.write("a", "old");
  fs::permissions(box / "a", fs::perms::owner_read | fs::perms::owner_write);
  StagedFile(box / "a").write("abandoned");
  EXPECT_THAT(box.files(), ElementsAre("a"));

  StagedFile file(box / "a");
  file.write("new");
  EXPECT_EQ(box.read("a"), "old");
  file.commit();
  EXPECT_EQ(box.read("a"), "new");
  EXPECT_EQ(box.output_of("ls -A; stat -c %a a"), "a\n600\n");
}

TEST(StagedFile, FollowsLinksEvenToFilesThatAreNotThereYet) {
  const Sandbox box;
  box.output_of("mkdir in; ln -s in/second first; ln -s ../new/folder/file in/second; ln -s loop loop");
  write_file(box / "first", "one");
  write_file(box / "first", "two");
  EXPECT_TRUE(fs::is_symlink(box / "first"));
  EXPECT_EQ(box.read("new/folder/file"), "two");
  EXPECT_THROW(write_file(box / "loop", "three"), WriteError);
}

TEST(StagedFile, NamesTheFileAndTheCause) {
  const Sandbox box;
  box.write("file", "");
  EXPECT_THAT([&] { write_file(box / "file/a", ""); }, ThrowsMessage<WriteError>(HasSubstr("file/a: Not a directory")));
  EXPECT_THAT([&] { write_file(box.path(), ""); }, ThrowsMessage<WriteError>(HasSubstr("Is a directory")));
  EXPECT_THAT([&] { write_file("/dev/full", "a"); }, ThrowsMessage<WriteError>(HasSubstr("No space left")));
}

/// For a death test's child: exits with 4 after a WriteError, and 130 after an interruption.
[[noreturn]] void exit_after(const std::function<void()>& work) {
  try {
    work();
  } catch (const WriteError& error) {
    std::fputs(error.what(), stderr);
    _exit(4);
  } catch (const Interrupted&) {
    _exit(130);
  }
  _exit(0);
}

TEST(StagedFileDeathTest, AFailedWriteLeavesTheEarlierFile) {
  const Sandbox box;
  box.write("a.png", "old");
  const auto write_past_limit = [&] {
    const rlimit limit{200, 200};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
    write_clip(box / "a.png", card_clip(1));
  };
  EXPECT_EXIT(exit_after(write_past_limit), ExitedWithCode(4), "a.png: File too large");
  EXPECT_EQ(box.read("a.png"), "old");
  EXPECT_THAT(box.files(), ElementsAre("a.png"));
}

TEST(StagedFileDeathTest, RespectsPermissions) {
  const Sandbox box;
  box.output_of("mkdir -m 555 shut; mkdir -m 777 open; echo old >open/a; chmod 444 open/a; chmod 755 .");
  for (const char* name : {"shut/a", "open/a"}) {
    const auto write_as_nobody = [&] {
      if (geteuid() != 0 || setuid(65534) == 0) write_file(box / name, "new");
    };
    EXPECT_EXIT(exit_after(write_as_nobody), ExitedWithCode(4), "Permission denied");
  }
  EXPECT_EQ(box.read("open/a"), "old\n");
}

TEST(StagedFileDeathTest, ASweepRemovesOnlyWhatKilledProcessesLeft) {
  const Sandbox box;
  box.write(".metaball-notes", "");
  StagedFile live(box / "live");
  const auto die_while_writing = [&] {
    const StagedFile file(box / "killed");
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(die_while_writing(), testing::KilledBySignal(SIGKILL), "");
  EXPECT_THAT(box.files(), SizeIs(3));
  remove_abandoned_files(box / "./any");  // Under its first name, the folder has had its sweep.
  live.commit();
  EXPECT_THAT(box.files(), ElementsAre(".metaball-notes", "live"));
}

TEST(StagedFile, WritesIntoAPipeAndLeavesItThere) {
  const Sandbox box;
  box.output_of("mkfifo pipe");
  const std::string text(3 << 20, 'a');
  Process reader = box.start("cat pipe");
  write_file(box / "pipe", text);
  EXPECT_TRUE(reader.wait().out == text);
  EXPECT_TRUE(fs::is_fifo(box / "pipe"));
}

TEST(StagedFile, AWriterThatSeeksCanStillFillAPipe) {
  const Sandbox box;
  box.output_of("mkfifo pipe");
  Process reader = box.start("cat pipe");
  {
    StagedFile file(box / "pipe", StagedFile::Access::Random);
    file.write("xbc");
    file.seek(0, SEEK_SET);
    file.write("a");
    file.commit();
  }
  EXPECT_EQ(reader.wait().out, "abc");
}

TEST(StagedFile, NoticesAClosedPipeAtTheNextWrite) {
  const Sandbox box;
  box.output_of("mkfifo pipe");
  for (const auto access : {StagedFile::Access::Sequential, StagedFile::Access::Random}) {
    Descriptor reader(open((box / "pipe").c_str(), O_RDONLY | O_NONBLOCK));
    StagedFile file(box / "pipe", access);
    reader = Descriptor();
    EXPECT_THROW(file.write("a"), ClosedPipe);
  }
}

TEST(StagedFileDeathTest, WaitingForAReaderEndsAfterASignalThatAnotherThreadTook) {
  const Sandbox box;
  box.output_of("mkfifo pipe");
  const auto write_until_interrupted = [&](const fs::path& name) {
    const auto other = std::async(std::launch::async, [] {
      usleep(100'000);
      interrupt(SIGINT);
    });
    write_file(name, std::string(8 << 20, 'a'));
  };
  EXPECT_EXIT(exit_after([&] { write_until_interrupted(box / "pipe"); }), ExitedWithCode(130), "");

  const auto write_to_idle_reader = [&] {
    dup2(open((box / "pipe").c_str(), O_RDWR), STDOUT_FILENO);
    write_until_interrupted("-");
  };
  EXPECT_EXIT(exit_after(write_to_idle_reader), ExitedWithCode(130), "");
}

}  // namespace
}  // namespace metaball
