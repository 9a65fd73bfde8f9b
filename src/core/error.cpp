#include <lissom/core/error.hpp>

#include <cstdarg>
#include <cstdio>

namespace lissom {

Error Error::at(std::size_t position, const char* format, ...) {
  Error error{"", position};
  std::va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(error.text_, sizeof error.text_, format, arguments);
  va_end(arguments);
  return error;
}

} // namespace lissom
