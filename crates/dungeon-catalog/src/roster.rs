//! Finding a strategy by the text that a user has typed, such as `checkpoint:k=4`.

use crate::{label::Label, list::strategies, strategy::Strategy, task::Task};

/// The catalog, with a user's own strategies added.
#[derive(Debug)]
pub struct Roster(Vec<Strategy>);

impl Roster {
    /// # Errors
    /// If two have the same name.
    pub fn with(extra: impl IntoIterator<Item = Strategy>) -> Result<Self, String> {
        let mut all = strategies();
        for strategy in extra {
            if all.iter().any(|other| other.name() == strategy.name()) {
                return Err(format!("two strategies are named `{}`", strategy.name()));
            }
            all.push(strategy);
        }
        Ok(Self(all))
    }

    /// Every strategy for the answer, or every one that has a route for that.
    pub fn all(&self, route: bool) -> impl Iterator<Item = Task> {
        self.0.iter().filter_map(move |strategy| Task::of(strategy, route))
    }

    /// What to run if the user names nothing: the fastest on large grids.
    #[must_use]
    pub fn default_name(route: bool) -> &'static str {
        if route { "checkpoint" } else { "wavefront" }
    }

    /// The one task that `text` names.
    ///
    /// # Errors
    /// With what could be typed instead.
    pub fn task(&self, text: &str, route: bool) -> Result<Task, String> {
        match &self.tasks(text, route)?[..] {
            [task] => Ok(task.clone()),
            tasks => Err(format!(
                "`{}` names several settings; pick one, as in {}",
                text.escape_debug(),
                tasks[0].label.argument()
            )),
        }
    }

    /// The tasks that `text` names, at least one. A setting with no value stands for all its values.
    ///
    /// # Errors
    /// With what could be typed instead.
    pub fn tasks(&self, text: &str, route: bool) -> Result<Vec<Task>, String> {
        let names = || self.all(route).map(|task| task.label.name).collect::<Vec<_>>().join(", ");
        // A user's own strategy may have a colon in its name, so the longest name wins.
        let mut ends = text.match_indices(':').map(|(end, _)| end).chain([text.len()]).rev();
        let found = ends.find_map(|end| Some((self.named(&text[..end])?, &text[end..])));
        let (strategy, settings) = found.ok_or_else(|| {
            let name = text.split(':').next().unwrap_or(text).escape_debug();
            format!("there is no strategy `{name}`; choose from {}", names())
        })?;
        let name = strategy.name();
        let task = Task::of(strategy, route)
            .ok_or_else(|| format!("`{name}` gives no route; these do: {}", names()))?;
        let mut tasks = vec![task];
        for setting in settings.split(':').skip(1) {
            let each = tasks
                .iter()
                .map(|task| set(task, setting, strategy))
                .collect::<Result<Vec<_>, _>>();
            tasks = each.map_err(|why| format!("`{}`: {why}", text.escape_debug()))?.concat();
        }
        Ok(tasks)
    }

    /// The strategy of this name, in any case.
    #[must_use]
    pub fn named(&self, name: &str) -> Option<&Strategy> {
        let exact = self.0.iter().find(|strategy| strategy.name() == name);
        exact.or_else(|| {
            self.0.iter().find(|strategy| strategy.name().eq_ignore_ascii_case(name.trim()))
        })
    }
}

/// The task at `key=value`, or at each of the values of `key`. It began as the `base` strategy.
fn set(task: &Task, text: &str, base: &Strategy) -> Result<Vec<Task>, String> {
    let (key, value) = text.split_once('=').map_or((text, None), |(key, value)| (key, Some(value)));
    let (label, settings) = (&task.label, task.strategy.settings());
    let is_key = |name: &str| name.eq_ignore_ascii_case(key.trim());
    if label
        .config
        .split(':')
        .filter_map(|earlier| earlier.split_once('='))
        .any(|(earlier, _)| is_key(earlier))
    {
        return Err(format!("{key} is set twice"));
    }
    let Some(setting) = settings.iter().find(|setting| is_key(&setting.key)) else {
        let keys: Vec<_> = settings.iter().map(|setting| &*setting.key).collect();
        return Err(if base.settings().iter().any(|setting| is_key(&setting.key)) {
            format!(
                "{label} was made without the setting {key}; for settings to combine, each must \
                call the function that adds them all, as in `fn mine(a, b) {{ \
                Strategy::solver(..).setting(\"a\", .., move |a| mine(a, b))\
                .setting(\"b\", .., move |b| mine(a, b)) }}`"
            )
        } else if keys.is_empty() {
            format!("{label} takes no settings")
        } else {
            format!("{label} has no such setting; it takes {}", keys.join(" and "))
        });
    };
    let key = &setting.key;
    let at = |value: &str| {
        let (strategy, value) = setting.at(value.trim(), &task.strategy).map_err(|why| {
            let example =
                setting.values.first().map(|first| format!(", as in {}:{key}={first}", label.name));
            format!("bad value for {key}: {why}{}", example.unwrap_or_default())
        })?;
        if task.finds_route && strategy.as_router().is_none() {
            return Err(format!("{label} gives no route with {key}={value}"));
        }
        let config = format!("{}:{key}={value}", label.config).trim_start_matches(':').into();
        Ok(Task { label: Label { config, ..label.clone() }, strategy, ..task.clone() })
    };
    match value {
        Some(value) => Ok(vec![at(value)?]),
        None if setting.values.is_empty() => Err(format!("{key} needs a value, as in {key}=VALUE")),
        None => setting.values.iter().map(|value| at(value)).collect(),
    }
}
