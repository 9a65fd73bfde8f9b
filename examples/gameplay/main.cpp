// Tweens in a small game: a menu that turns round in mid-flight, hits, and enemies that die while they are tweened.
// The game comes first. The scenes at the end play it without a window, and check what it does.
#include <lissom/lissom.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <print>
#include <string_view>
#include <vector>

using namespace lissom;

namespace {

constexpr Rgba8 green{47, 158, 68};
constexpr Rgba8 white{255, 255, 255};

struct Vec2 {
  float x = 0;
  float y = 0;

  friend bool operator==(Vec2, Vec2) = default;
};

struct Menu {
  float x = -300;
  std::array<float, 3> button_opacities{};
  bool is_visible = false;
  Timeline opening; // Not in the pool, which would drop it when it finishes.
};

struct Enemy {
  int id = 0;
  int health = 3;
  Vec2 position{};
  float scale = 1;
  Rgba8 tint = green;
  TweenId flash{};
};

struct Game {
  Menu menu;
  std::vector<Enemy> enemies; // They move in memory whenever one is added or removed.
  Vec2 player;
  Vec2 camera;
  Vec2 camera_shake; // Draw from camera + camera_shake.
  std::uint64_t hits = 0;
  int score = 0;
  TweenPool tweens; // Last, so that it is destroyed before anything that its callbacks use.
};

// The menu.

void build_menu(Menu& menu) {
  menu.opening.cue([&menu] { menu.is_visible = true; }, Crossing::forward)
      .cue([&menu] { menu.is_visible = false; }, Crossing::backward)
      .then(Tween{-300.F, 0.F, 0.4, Out<Cubic>{}}, &menu.x)
      .stagger(Tween{0.F, 1.F, 0.2}, menu.button_opacities, 0.05, At::end(-0.1))
      .pause();
}

// Either may be called at any time, even on every frame.
void open_menu(Menu& menu) { menu.opening.play_forward(); }
void close_menu(Menu& menu) { menu.opening.play_backward(); }

// The enemies.

Enemy* find_enemy(Game& game, int id) {
  const auto found = std::ranges::find(game.enemies, id, &Enemy::id);
  return found == game.enemies.end() ? nullptr : &*found;
}

/// A target that looks its enemy up each time. Once that is gone it gives null, which cancels the tween.
template <class T> auto target(Game& game, int id, T Enemy::* member) {
  return [&game, id, member]() -> T* {
    Enemy* enemy = find_enemy(game, id);
    return enemy ? &(enemy->*member) : nullptr;
  };
}

void remove_enemy(Game& game, int id) {
  std::erase_if(game.enemies, [id](const Enemy& enemy) { return enemy.id == id; });
}

void spawn(Game& game, int id, Vec2 position, Vec2 goal) {
  game.enemies.push_back({.id = id, .position = position});
  game.tweens.start(tween_to(goal, 2.0, InOut<Sine>{}), target(game, id, &Enemy::position), Group{id});
}

void die(Game& game, int id) {
  game.tweens.cancel(Group{id}); // It stops walking.
  const TweenId shrink = game.tweens.start(tween_to(0.F, 0.3, Back{}), target(game, id, &Enemy::scale));
  game.tweens.on_finish(shrink, [&game, id] {
    remove_enemy(game, id);
    game.score += 100;
  });
}

void hit(Game& game, int id) {
  Enemy* enemy = find_enemy(game, id);
  if (!enemy || enemy->health == 0) return;

  // Shakes and punches add up, and leave nothing behind.
  game.tweens.start(shake(Vec2{6, 4}, 0.4, {.seed = ++game.hits}), &game.camera_shake);
  game.tweens.start(punch(0.3F, 0.25), target(game, id, &Enemy::scale), Group{id});

  // A new tween takes over a pointer by itself. With a callable target, cancel the old one.
  game.tweens.cancel(enemy->flash);
  enemy->flash = game.tweens.start(Tween{white, green, 0.2, Quad{}}, target(game, id, &Enemy::tint));

  --enemy->health;
  if (enemy->health == 0) die(game, id);
}

void update(Game& game, double dt) {
  game.camera = follow(game.camera, game.player, HalfLife{0.1}, dt); // Assigned here, so the shake has its own offset.
  game.menu.opening.update(dt);
  game.tweens.update(dt);
}

// The scenes.

void play(Game& game, double seconds) {
  for (long frame = 0; frame < std::lround(seconds * 60); ++frame) update(game, 1.0 / 60);
}

void check(bool is_right, std::string_view claim) {
  std::println("{} {}", is_right ? "ok   " : "WRONG", claim);
  if (!is_right) std::exit(EXIT_FAILURE);
}

void menu_scene() {
  Game game;
  Menu& menu = game.menu;
  build_menu(menu);
  play(game, 0.5);
  check(!menu.is_visible && menu.x == -300, "The menu starts closed.");

  open_menu(menu);
  play(game, 0.1);
  const float on_the_way = menu.x;
  play(game, 0.1);
  close_menu(menu);
  play(game, 0.1);
  check(menu.is_visible && std::abs(menu.x - on_the_way) < 0.01F,
        "Closed in mid-flight, it goes back the way it came.");

  open_menu(menu);
  play(game, 1);
  check(menu.x == 0 && menu.button_opacities.back() == 1, "Opened again, it arrives with all its buttons.");

  close_menu(menu);
  play(game, 1);
  check(!menu.is_visible && menu.x == -300, "Closed, it hides itself.");
}

void hit_scene() {
  Game game;
  game.player = {50, 0};
  spawn(game, 1, {0, 0}, {100, 0});
  const Enemy& enemy = game.enemies.front();

  hit(game, 1);
  play(game, 0.1);
  hit(game, 1);
  play(game, 0.05);
  check(game.camera_shake != Vec2{} && enemy.scale != 1 && enemy.tint != green, "Two hits shake, punch and flash.");

  play(game, 2);
  check(game.camera_shake == Vec2{} && enemy.scale == 1 && enemy.tint == green, "They leave no trace.");
  check(enemy.position == Vec2{100, 0}, "The enemy has walked on to its goal.");
}

void death_scene() {
  Game game;
  for (const int id : {1, 2, 3}) spawn(game, id, {0, 0}, {100, 20});
  play(game, 0.5);

  for (int blow = 0; blow < 3; ++blow) hit(game, 1);
  hit(game, 2);
  play(game, 0.1);
  remove_enemy(game, 2); // It falls into a pit, and nothing tells its tweens.
  play(game, 0.5);
  check(!find_enemy(game, 1) && game.score == 100, "A beaten enemy shrinks away, and scores once.");
  check(game.tweens.size() == 1, "The tweens of one that vanished have ended by themselves.");

  play(game, 1);
  check(game.enemies.size() == 1 && game.enemies.front().position == Vec2{100, 20},
        "The survivor has moved in memory, and still arrives.");
}

} // namespace

int main() {
  menu_scene();
  hit_scene();
  death_scene();
}
