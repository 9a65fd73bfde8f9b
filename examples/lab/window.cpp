#include "window.hpp"

#include "options.hpp"
#include "ui/pixels.hpp"

#include <SDL.h>
#include <SDL_opengl.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <vector>

namespace lab {
namespace {

std::string variable(const char* name) {
  const char* value = SDL_getenv(name);
  return value != nullptr ? value : "";
}

void connect_to_display() {
  const std::string advice = "\nRun it on a desktop. For a screenshot without one, put xvfb-run before the command.";
  const std::string x11 = variable("DISPLAY");
  const std::string wayland = variable("WAYLAND_DISPLAY");
  if (x11.empty() && wayland.empty())
    throw std::runtime_error("there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set." + advice);
  // Left to itself, SDL falls back to a driver that shows nothing.
  SDL_SetHint(SDL_HINT_VIDEODRIVER, wayland.empty() ? "x11" : "x11,wayland");
  if (SDL_Init(SDL_INIT_VIDEO) != 0)
    throw std::runtime_error("there is no display at \"" + (x11.empty() ? wayland : x11) + "\"." + advice);
}

/// A hidden window owns no pixels of its own.
void draw_into_memory(int width, int height) {
  GLuint frame = 0;
  GLuint colors = 0;
  glGenRenderbuffers(1, &colors);
  glBindRenderbuffer(GL_RENDERBUFFER, colors);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
  glGenFramebuffers(1, &frame);
  glBindFramebuffer(GL_FRAMEBUFFER, frame);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colors);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    throw std::runtime_error("OpenGL cannot draw a picture of this size.");
}

/// A text field drops line ends and tabs, which would run the numbers of a pasted curve together.
const char* clipboard_on_one_line(void* /*unused*/) {
  static std::string text;
  const std::unique_ptr<char, void (*)(void*)> pasted(SDL_GetClipboardText(), SDL_free);
  text = pasted.get();
  std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  return text.c_str();
}

bool is_key(const SDL_Event& event) { return event.type == SDL_KEYDOWN || event.type == SDL_KEYUP; }

Command command_for(const SDL_Event& event) {
  if (event.type == SDL_QUIT) return Command::close;
  if (event.type != SDL_KEYDOWN || event.key.repeat != 0 || (event.key.keysym.mod & (KMOD_ALT | KMOD_GUI)) != 0)
    return Command::none;
  switch (event.key.keysym.sym) {
  case SDLK_TAB: return (event.key.keysym.mod & KMOD_SHIFT) != 0 ? Command::previous_view : Command::next_view;
  case SDLK_SPACE: return Command::space;
  case SDLK_ESCAPE: return Command::escape;
  default: return Command::none;
  }
}

/// Dear ImGui looks at keys and buttons once a frame, and would miss a press and a release that share one.
bool needs_own_frame(const SDL_Event& event) {
  if (!is_key(event)) return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
  const SDL_Keysym key = event.key.keysym;
  const bool types = key.sym >= SDLK_SPACE && key.sym < SDLK_DELETE && (key.mod & KMOD_CTRL) == 0;
  return !types && key.sym != SDLK_LSHIFT && key.sym != SDLK_RSHIFT && event.key.repeat == 0;
}

} // namespace

Window::Window(int width, int height, bool hidden) : width_(width), height_(height), hidden_(hidden) {
  connect_to_display();
  if (const char* file = missing_font())
    throw std::runtime_error(std::string("cannot read the font ") + file + ". Debian has it in fonts-inter.");

  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  const Uint32 kind = hidden ? SDL_WINDOW_HIDDEN : SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
  window_ = SDL_CreateWindow("Ease Lab", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                             SDL_WINDOW_OPENGL | kind);
  context_ = window_ != nullptr ? SDL_GL_CreateContext(window_) : nullptr;
  if (context_ == nullptr) throw std::runtime_error(std::string("cannot open an OpenGL 3.3 window: ") + SDL_GetError());
  SDL_SetWindowMinimumSize(window_, least_width, least_height);
  SDL_GL_SetSwapInterval(1);
  if (hidden) draw_into_memory(width, height);

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplSDL2_InitForOpenGL(window_, context_);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  // These two are commands. Dear ImGui would move the focus with one, and undo the typing with the other.
  ImGui::GetIO().KeyMap[ImGuiKey_Tab] = ImGui::GetIO().KeyMap[ImGuiKey_Escape] = -1;
  ImGui::GetIO().GetClipboardTextFn = clipboard_on_one_line;
  fit_theme(width, height);
  ImGui_ImplOpenGL3_CreateDeviceObjects();
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
  SDL_GL_DeleteContext(context_);
  SDL_DestroyWindow(window_);
  SDL_Quit();
}

Command Window::poll() {
  bool typed = false;
  SDL_PumpEvents();
  for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1;) {
    const bool last = needs_own_frame(event);
    if (last && typed) break; // The text must reach its field before a key or a click takes the focus away.
    SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
    ImGui_ImplSDL2_ProcessEvent(&event);
    track(event);
    typed = typed || event.type == SDL_TEXTINPUT;
    const Command command = command_for(event);
    if (last || command != Command::none) return command;
  }
  return Command::none;
}

void Window::track(const SDL_Event& event) {
  if (is_key(event)) modifiers_ = event.key.keysym.mod;
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE) mouse_inside_ = false;
  if (event.type == SDL_MOUSEMOTION) {
    mouse_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
    mouse_inside_ = true;
  }
  if ((event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) &&
      event.button.button == SDL_BUTTON_LEFT) {
    mouse_ = {static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
    mouse_inside_ = true;
    button_down_ = event.type == SDL_MOUSEBUTTONDOWN;
  }
}

void Window::frame(const std::function<void(Box)>& draw) {
  if (!hidden_) SDL_GL_GetDrawableSize(window_, &width_, &height_);
  if (fit_theme(width_, height_)) {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();

  ImGuiIO& io = ImGui::GetIO();
  const Vec pointer = mouse_ * io.DisplayFramebufferScale.x;
  io.MousePos = mouse_inside_ || button_down_ ? ImVec2{pointer.x, pointer.y} : ImVec2{-FLT_MAX, -FLT_MAX};
  io.MouseDown[0] = button_down_;
  io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
  io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
  io.DisplaySize = {static_cast<float>(width_), static_cast<float>(height_)};
  io.DisplayFramebufferScale = {1, 1};

  ImGui::NewFrame();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(io.DisplaySize);
  ImGui::Begin("lab", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse);
  const Vec size = units(io.DisplaySize);
  // A tiling window manager may ignore the least size.
  draw({0, 0, std::fmax(size.x, least_across), std::fmax(size.y, least_down)});
  ImGui::End();
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  if (!hidden_) SDL_GL_SwapWindow(window_);
}

void Window::set_title(const std::string& title) {
  if (title != title_) SDL_SetWindowTitle(window_, title.c_str());
  title_ = title;
}

void Window::save_png(const std::string& path) const {
  constexpr int channels = 3;
  std::vector<unsigned char> picture(static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_) * channels);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, width_, height_, GL_RGB, GL_UNSIGNED_BYTE, picture.data());

  // stbi_write_png itself would not notice a full disk.
  std::ofstream file(path, std::ios::binary);
  const auto write = [](void* to, void* bytes, int count) {
    static_cast<std::ofstream*>(to)->write(static_cast<const char*>(bytes), count).flush();
  };
  stbi_flip_vertically_on_write(1);
  if (!file || stbi_write_png_to_func(write, &file, width_, height_, channels, picture.data(), 0) == 0 || !file)
    throw std::runtime_error("cannot write " + path + ": " + std::strerror(errno));
}

} // namespace lab
