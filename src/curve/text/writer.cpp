#include "curve/text/writer.hpp"

#include <charconv>
#include <iterator>

namespace lissom::detail {

template <class... Arguments> Writer& Writer::digits(Arguments... arguments) {
  char buffer[352]; // The longest double without an exponent.
  return *this << std::string_view{buffer, std::to_chars(buffer, std::end(buffer), arguments...).ptr};
}

Writer& Writer::operator<<(std::string_view words) {
  text_.append(words);
  return *this;
}

Writer& Writer::operator<<(double number) { return digits(number); }
Writer& Writer::operator<<(float number) { return digits(number); }
Writer& Writer::plain(double number) { return digits(number, std::chars_format::fixed); }

} // namespace lissom::detail
