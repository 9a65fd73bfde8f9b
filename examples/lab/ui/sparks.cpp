#include "ui/sparks.hpp"

#include "stopwatch.hpp"
#include "ui/pixels.hpp"

#include <SDL_opengl.h>

#include <stdexcept>

namespace lab {
namespace {

constexpr const char* vertex_shader = R"(#version 330 core
layout(location = 0) in float age;
layout(location = 1) in vec2 launch;
layout(location = 2) in float size;
layout(location = 3) in vec4 color;
uniform float aspect, unit, opacity;
out vec4 ink;
void main() {
  vec2 place = launch * age - vec2(0, 0.7 * age * age);
  gl_Position = vec4(2 * place.x / aspect, 2 * place.y - 0.92, 0, 1);
  float pixels = size * unit;
  gl_PointSize = max(pixels, 1.5);
  ink = vec4(color.rgb, color.a * opacity * min(pixels / 1.5, 1));
})";

// Light adds up, and also hides a little of what is behind it, so that a crowd keeps its hue.
constexpr const char* fragment_shader = R"(#version 330 core
in vec4 ink;
out vec4 pixel;
void main() {
  vec2 offset = 2 * gl_PointCoord - 1;
  float cover = ink.a * max(1 - dot(offset, offset), 0);
  pixel = vec4(ink.rgb * cover, 0.8 * cover);
})";

void attach(GLuint program, GLenum kind, const char* source) {
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

} // namespace

Sparks::Sparks() : program_(glCreateProgram()) {
  attach(program_, GL_VERTEX_SHADER, vertex_shader);
  attach(program_, GL_FRAGMENT_SHADER, fragment_shader);
  glLinkProgram(program_);
  GLint linked = GL_FALSE;
  glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  if (linked != GL_TRUE) throw std::runtime_error("OpenGL refused the particles' shaders.");
  glGenVertexArrays(1, &layout_);
  glGenBuffers(static_cast<GLsizei>(buffers_.size()), buffers_.data());
}

Sparks::~Sparks() {
  glDeleteBuffers(static_cast<GLsizei>(buffers_.size()), buffers_.data());
  glDeleteVertexArrays(1, &layout_);
  glDeleteProgram(program_);
}

void Sparks::draw(const Fountain& fountain, Box stage, float opacity) {
  fountain_ = &fountain;
  stage_ = stage;
  opacity_ = opacity;
  ImGui::GetWindowDrawList()->AddCallback(render, this);
  ImGui::GetWindowDrawList()->AddCallback(ImDrawCallback_ResetRenderState,
                                          nullptr); // NOLINT(performance-no-int-to-ptr)
}

void Sparks::render(const ImDrawList* /*list*/, const ImDrawCmd* command) {
  auto& sparks = *static_cast<Sparks*>(command->UserCallbackData);
  glFinish(); // The panels behind them are not part of the time.
  sparks.seconds_ = seconds_taken([&] { sparks.render(); });
}

void Sparks::render() {
  const ImVec2 from = whole_pixels(stage_.at(0, 0));
  const ImVec2 to = whole_pixels(stage_.at(1, 1));
  const auto x = static_cast<GLint>(from.x);
  const auto y = static_cast<GLint>(ImGui::GetIO().DisplaySize.y - to.y);
  const auto width = static_cast<GLsizei>(to.x - from.x);
  const auto height = static_cast<GLsizei>(to.y - from.y);
  glViewport(x, y, width, height);
  glScissor(x, y, width, height);
  glEnable(GL_PROGRAM_POINT_SIZE);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glUseProgram(program_);
  glUniform1f(glGetUniformLocation(program_, "aspect"), std::fmax(stage_.width() / stage_.height(), 1.3F));
  glUniform1f(glGetUniformLocation(program_, "unit"), unit());
  glUniform1f(glGetUniformLocation(program_, "opacity"), opacity_);

  glBindVertexArray(layout_);
  const auto upload = [this](GLuint location, const auto& values, GLint parts, GLenum type) {
    glBindBuffer(GL_ARRAY_BUFFER, buffers_[location]);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(values.size() * sizeof values[0]), values.data(),
                 GL_STREAM_DRAW);
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, parts, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE, 0, nullptr);
  };
  upload(0, fountain_->ages, 1, GL_FLOAT);
  upload(1, fountain_->launches, 2, GL_FLOAT);
  upload(2, fountain_->sizes, 1, GL_FLOAT);
  upload(3, fountain_->colors, 4, GL_UNSIGNED_BYTE);
  glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(fountain_->ages.size()));
  glFinish();
}

} // namespace lab
