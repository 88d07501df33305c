#include "gl/context.h"

#include <epoxy/gl.h>
#include <gmock/gmock.h>

#include <optional>

#include "core/error.h"

namespace metaball::gl {
namespace {

GLint integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

TEST(Context, IsDesktopCoreOpenGlThatHearsOfResets) {
  const Context context("software");
  EXPECT_TRUE(context.software());
  EXPECT_THAT(context.name(), testing::MatchesRegex("llvmpipe .*, Mesa [0-9].*"));
  EXPECT_TRUE(epoxy_is_desktop_gl());
  EXPECT_GE(epoxy_gl_version(), 43);
  EXPECT_EQ(integer(GL_CONTEXT_PROFILE_MASK), GL_CONTEXT_CORE_PROFILE_BIT);
  EXPECT_EQ(integer(GL_RESET_NOTIFICATION_STRATEGY), GL_LOSE_CONTEXT_ON_RESET);
}

TEST(Context, ReportsAFailedCall) {
  const Context context("software");
  EXPECT_NO_THROW(context.check());
  glUseProgram(12345);
  EXPECT_THROW(context.check(), DeviceError);
}

TEST(Context, OutlivesAnotherOnTheSameDevice) {
  std::optional<Context> first("software");
  const Context second("software");
  first.reset();
  EXPECT_TRUE(glIsProgram(glCreateProgram()));
  EXPECT_NO_THROW(second.check());
}

TEST(Context, RefusesAnUnknownRequest) {
  for (const char* request : {"", "GPU0", "-1", "1.5", "0 ", "99999999999"})
    EXPECT_THROW(Context{request}, InputError) << request;
}

}  // namespace
}  // namespace metaball::gl
