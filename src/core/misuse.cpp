#include <lissom/core/detail/misuse.hpp>

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace lissom {
namespace {

void print_and_abort(const char* cause) {
  std::fprintf(stderr, "lissom: %s\n", cause);
  std::abort();
}

constinit std::atomic<MisuseHandler> current_handler = print_and_abort;

} // namespace

MisuseHandler set_misuse_handler(MisuseHandler handler) {
  return current_handler.exchange(handler != nullptr ? handler : print_and_abort);
}

void detail::report_misuse(const char* cause) { current_handler.load()(cause); }

void detail::abort_on_misuse(const char* cause) {
  report_misuse(cause);
  std::abort();
}

} // namespace lissom
