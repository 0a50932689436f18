//! The label and the description of each button, in English and Chinese.

use rules::{CourseRequest, Mode};

use super::tutorial::describe_biome;
use crate::model::{Command, Control, LabAction, LocalizedText, Setting};

pub(super) fn get_label(command: Command) -> LocalizedText {
    match command {
        Command::Play(mode) | Command::LeaderboardTab(mode) | Command::SetCodeMode(mode) => {
            match mode {
                Mode::Journey => ("Journey", "旅程"),
                Mode::Easy => ("Easy", "简单模式"),
                Mode::Hard => ("Hard", "困难模式"),
                Mode::Classic => ("Classic", "经典模式"),
            }
        }
        Command::PlayCourse(_, CourseRequest::Today) => ("Daily course", "每日赛道"),
        Command::PlayCourse(..) => ("Play", "开始"),
        Command::Practice => ("Practice", "练习"),
        Command::PlayBiome(biome) => describe_biome(biome)[0],
        Command::Rewind => ("Rewind", "回退"),
        Command::CodeInput => ("Course code", "赛道代码"),
        Command::AppendDigit(_) => ("", ""),
        Command::EraseDigit => ("Del", "删除"),
        Command::SameCourse => ("Try this course again", "再试这条赛道"),
        Command::NewCourse => ("New course", "换一条赛道"),
        Command::Pause => ("Pause", "暂停"),
        Command::Resume => ("Resume", "继续"),
        Command::Restart => ("Restart", "重新开始"),
        Command::Menu => ("Menu", "主菜单"),
        Command::Leaderboard => ("Leaderboard", "查看排行榜"),
        Command::Settings => ("Settings", "设置"),
        Command::ChangeSetting(Setting::Music) => ("Music", "音乐"),
        Command::ChangeSetting(Setting::Effects) => ("Effects", "音效"),
        Command::ChangeSetting(Setting::SlowMode) => ("Slow mode", "慢速模式"),
        Command::ChangeSetting(Setting::Mute) => ("Mute", "静音"),
        Command::ChangeSetting(Setting::ReduceMotion) => ("Reduce motion", "减少动态效果"),
        Command::ChangeSetting(Setting::FullScreen) => ("Full screen", "全屏"),
        Command::ChangeSetting(Setting::WarningTones) => ("Warning tones", "障碍提示音"),
        Command::ChangeSetting(Setting::Language) => ("Language / 语言", "语言 / Language"),
        Command::KeyBindings => ("Keys", "按键"),
        Command::Rebind(Control::Jump) => ("Jump", "跳跃"),
        Command::Rebind(Control::Duck) => ("Duck", "下蹲"),
        Command::Rebind(Control::Pause) => get_label(Command::Pause),
        Command::Rebind(Control::Mute) => get_label(Command::ChangeSetting(Setting::Mute)),
        Command::Rebind(Control::FullScreen) => {
            get_label(Command::ChangeSetting(Setting::FullScreen))
        }
        Command::Rebind(Control::CycleOverlay) => ("Threads", "线程"),
        Command::ResetKeys => ("Reset keys", "恢复默认"),
        Command::Labs => ("Thread labs", "线程实验"),
        Command::NextLabListPage => ("More", "更多"),
        Command::Lab(page) => (page.lab.name, page.lab.name),
        Command::NextVariant => ("[Space] Flip", "[空格] 切换"),
        Command::PerformLabAction(LabAction::Step(_)) => ("Step", "执行一步"),
        Command::PerformLabAction(LabAction::Undo) => ("[U] Undo", "[U] 撤销"),
        Command::PerformLabAction(LabAction::Restart) => ("[R] Restart", "[R] 重来"),
        Command::PerformLabAction(LabAction::ShowFailure) => ("[H] Show me", "[H] 演示"),
        Command::PerformLabAction(LabAction::ExploreAll) => ("[A] Try all", "[A] 全部试"),
        Command::PerformLabAction(LabAction::ToggleAutoRun) => ("[L] Live", "[L] 自动运行"),
        Command::Back => ("Back", "返回"),
        Command::Quit => ("Quit", "离开游戏"),
    }
}

pub(super) fn get_description(command: Command) -> LocalizedText {
    match command {
        Command::Play(Mode::Journey) => {
            ("Five places, four moves, and eggs.", "五个地方，四种动作，还有蛋。")
        }
        Command::PlayCourse(..) => {
            ("Today's Journey, the same for everyone.", "今天的旅程，人人相同。")
        }
        Command::Practice => {
            ("Any place you have reached. Not ranked.", "从到过的地方开始，不计排名。")
        }
        Command::PlayBiome(biome) => describe_biome(biome)[1],
        Command::Rewind => {
            ("Go back a few seconds, and try again as practice.", "退回几秒再试一次，算作练习。")
        }
        Command::CodeInput => ("Type a code, such as J482913.", "输入代码，例如 J482913。"),
        Command::Play(Mode::Easy) => ("Jump and duck. Starts gently.", "跳跃、下蹲，起步轻松。"),
        Command::Play(Mode::Hard) => ("Starts twice as fast.", "起步速度快一倍。"),
        Command::Play(Mode::Classic) => ("One key, one speed.", "一个按键，一种速度。"),
        Command::Leaderboard => ("Your ten best runs in each mode.", "每种模式的前十名。"),
        Command::Labs => ("Be the scheduler, and break the game.", "自己来调度线程，让游戏出错。"),
        Command::Settings => ("Sound, keys, motion and language.", "声音、按键、动态效果和语言。"),
        Command::ChangeSetting(Setting::WarningTones) => {
            ("A tone tells you when to jump or duck.", "用提示音告诉你何时跳跃或下蹲。")
        }
        Command::ChangeSetting(Setting::SlowMode) => (
            "Two thirds of the speed, from the next run. It has its own scores.",
            "从下一局起速度降为三分之二，得分单独记录。",
        ),
        Command::ChangeSetting(Setting::ReduceMotion) => (
            "Still scenery, and no shaking, flashing or confetti.",
            "背景静止，没有震动、闪烁和彩纸。",
        ),
        Command::Rebind(Control::Pause) => (
            "Choose it, then press its new key. Esc always pauses.",
            "选中后按下新的按键。Esc 总能暂停。",
        ),
        Command::Rebind(Control::FullScreen) => (
            "Choose it, then press its new key. Alt+Enter always works.",
            "选中后按下新的按键。Alt+Enter 总是有效。",
        ),
        Command::Rebind(_) => ("Choose it, then press its new key.", "选中后按下新的按键。"),
        Command::Lab(page) => page.lab.description,
        _ => ("", ""),
    }
}
