//! Finding a strategy by the text that a user has typed, such as `checkpoint:k=4`.

use crate::{
    list::strategies,
    strategy::{Setting, Strategy},
    task::Task,
};

/// The catalog, with a user's own strategies added.
#[derive(Debug)]
pub struct Roster(pub Vec<Strategy>);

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
        let mut name = text;
        while self.named(name).is_none()
            && let Some((shorter, _)) = name.rsplit_once(':')
        {
            name = shorter;
        }
        let strategy = self.named(name).ok_or_else(|| {
            format!("there is no strategy `{}`; choose from {}", name.escape_debug(), names())
        })?;
        let task = Task::of(strategy, route).ok_or_else(|| {
            format!("`{}` gives no route; these do: {}", strategy.name(), names())
        })?;
        let mut tasks = vec![task];
        for setting in text[name.len()..].split(':').skip(1) {
            let each: Result<Vec<_>, _> =
                tasks.iter().map(|task| set(task, setting, strategy)).collect();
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

/// The task at `key=value`, or at each of the values of `key`. It began as the `base` strategy,
/// and is described as that is unless it describes itself.
fn set(task: &Task, text: &str, base: &Strategy) -> Result<Vec<Task>, String> {
    let (key, value) = text.split_once('=').unwrap_or((text, ""));
    let (label, settings) = (&task.label, &task.strategy.settings);
    let is_key = |name: &str| name.eq_ignore_ascii_case(key.trim());
    let mut earlier = label.config.split(':').filter_map(|setting| setting.split_once('='));
    if earlier.any(|(name, _)| is_key(name)) {
        return Err(format!("{key} is set twice"));
    }
    let Some(Setting { key, values, make, .. }) =
        settings.iter().find(|setting| is_key(&setting.key))
    else {
        let keys: Vec<_> = settings.iter().map(|setting| &*setting.key).collect();
        return Err(if base.settings.iter().any(|setting| is_key(&setting.key)) {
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
    let at = |value: &str| {
        let (mut strategy, value) = make(value.trim()).map_err(|why| match values.first() {
            Some(first) => {
                format!("bad value for {key}: {why}, as in {}:{key}={first}", label.name)
            }
            None => format!("bad value for {key}: {why}"),
        })?;
        if task.finds_route && strategy.as_router().is_none() {
            return Err(format!("{label} gives no route with {key}={value}"));
        }
        if strategy.summary().is_empty() {
            strategy = strategy.about(base.summary(), base.time(), base.space());
        }
        let mut task = Task { strategy, ..task.clone() };
        task.label.config =
            format!("{}:{key}={value}", label.config).trim_start_matches(':').into();
        Ok(task)
    };
    if text.contains('=') {
        Ok(vec![at(value)?])
    } else if values.is_empty() {
        Err(format!("{key} needs a value, as in {key}=VALUE"))
    } else {
        values.iter().map(|value| at(value)).collect()
    }
}
