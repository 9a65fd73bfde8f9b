#include "values.hpp"

#include <cstdio>

int main() {
  const char* level = check_values();
  std::puts(level != nullptr ? level : "failed");
  return level != nullptr ? 0 : 1;
}
