#include "support/browser.h"

#include <fcntl.h>
#include <resolv.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <nlohmann/json.hpp>

#include "core/error.h"

namespace metaball {

using Json = nlohmann::json;

Browser::Browser(const std::filesystem::path& page, int width, int height) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) throw Error("can't make a socket pair");
  socket_ = ends[0];
  fcntl(socket_, F_SETFD, FD_CLOEXEC);
  const timeval patience{.tv_sec = 120};
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  // Chromium reads commands from descriptor 3 and answers on 4. As root it starts only without its sandbox.
  process_.emplace(home_.path(), fmt::format(R"(HOME=$PWD TMPDIR=$PWD exec "${{CHROMIUM:-chromium}}" --headless \
      --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update \
      --disable-sync --hide-scrollbars --force-color-profile=srgb --autoplay-policy=no-user-gesture-required \
      --user-data-dir=profile --remote-debugging-pipe {0} about:blank 3<&{1} 4>&{1})",
                                             geteuid() == 0 ? "--no-sandbox" : "", ends[1]));
  close(ends[1]);

  const Json target = call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
  session_ = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})["sessionId"];
  call("Emulation.setDeviceMetricsOverride",
       {{"width", width}, {"height", height}, {"deviceScaleFactor", 1}, {"mobile", false}});
  const Json opened = call("Page.navigate", {{"url", "file://" + std::filesystem::absolute(page).string()}});
  if (opened.contains("errorText")) throw Error("{}: {}", page.string(), opened["errorText"].dump());
  evaluate("document.readyState === 'complete' || new Promise(loaded => addEventListener('load', loaded))");
}

Browser::~Browser() { close(socket_); }

std::string Browser::evaluate(const std::string& expression) {
  Json answer = call("Runtime.evaluate",
                     {{"expression", "Promise.resolve(" + expression + ").then(String)"}, {"awaitPromise", true}});
  if (answer.contains("exceptionDetails")) throw Error("{}\nthrew {}", expression, answer["exceptionDetails"].dump());
  return answer["result"]["value"];
}

void Browser::drag(double from_x, double from_y, double to_x, double to_y) {
  const auto mouse = [&](const char* type, double x, double y, int buttons) {
    call("Input.dispatchMouseEvent",
         {{"type", type}, {"x", x}, {"y", y}, {"button", "left"}, {"buttons", buttons}, {"clickCount", 1}});
  };
  mouse("mousePressed", from_x, from_y, 1);
  mouse("mouseMoved", to_x, to_y, 1);
  mouse("mouseReleased", to_x, to_y, 0);
}

std::string Browser::screenshot() {
  const std::string digits = call("Page.captureScreenshot", {{"format", "png"}})["data"];
  std::string png(digits.size(), '\0');
  png.resize(b64_pton(digits.c_str(), reinterpret_cast<unsigned char*>(png.data()), png.size()));
  return png;
}

Json Browser::call(const std::string& method, const Json& parameters) {
  Json command{{"id", ++last_id_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) command["sessionId"] = session_;
  const std::string message = command.dump() + '\0';
  send(socket_, message.data(), message.size(), MSG_NOSIGNAL);  // If this fails, so does receive().
  for (;;) {
    Json answer = receive();
    if (answer["id"] != last_id_) continue;
    if (answer.contains("error")) throw Error("{}: {}", method, answer["error"].dump());
    return answer["result"];
  }
}

Json Browser::receive() {
  while (received_.find('\0') == std::string::npos) {
    std::array<char, 65536> bytes{};
    const ssize_t count = read(socket_, bytes.data(), bytes.size());
    if (count <= 0) {
      process_->signal(SIGKILL);
      throw Error("Chromium doesn't answer:\n{}", process_->wait().err);
    }
    received_.append(bytes.data(), count);
  }
  Json message = Json::parse(received_.c_str());
  received_.erase(0, received_.find('\0') + 1);
  return message;
}

}  // namespace metaball
