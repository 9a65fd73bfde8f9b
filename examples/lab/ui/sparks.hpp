#pragma once

#include "fountain.hpp"

#include <array>

struct ImDrawCmd;
struct ImDrawList;

namespace lab {

/// Draws a fountain as OpenGL points, which Dear ImGui's triangles are too slow for.
class Sparks {
public:
  Sparks();
  Sparks(const Sparks&) = delete;
  Sparks& operator=(const Sparks&) = delete;
  ~Sparks();

  /// The fountain is read when the frame is rendered, and must last until then.
  void draw(const Fountain& fountain, Box stage, float opacity);

  /// What the last upload and drawing took, until the GPU had finished.
  [[nodiscard]] double seconds() const { return seconds_; }

private:
  static void render(const ImDrawList* list, const ImDrawCmd* command);
  void render();

  unsigned program_, layout_ = 0;
  std::array<unsigned, 4> buffers_{};
  const Fountain* fountain_ = nullptr;
  Box stage_;
  float opacity_ = 1;
  double seconds_ = 0;
};

} // namespace lab
