//! A running harness, and the messages that it sends.

use std::{sync::Arc, time::Duration};

use anyhow::{Result, bail};
use dungeon_core::Grid;

use crate::{
    compile::DoesNotCompile,
    excerpt,
    folder::Folder,
    peer::{Ending, Peer},
    reply::{Reply, Response},
    sanitizer,
    source::regex,
};

/// How long it may take to start the harness and load the file.
const LOADING: Duration = Duration::from_secs(30);

/// A process that has loaded a solution. It is killed when this is dropped.
pub struct Harness {
    pub(crate) peer: Peer,
    pub(crate) notes: Vec<String>,
    pub(crate) folder: Arc<Folder>,
}

impl Harness {
    /// Starts a command line, and waits until it has loaded the file.
    pub(crate) fn start(folder: &Arc<Folder>, line: &str) -> Result<Self> {
        let mut harness =
            Self { peer: folder.start(line)?, notes: Vec::new(), folder: folder.clone() };
        let Err(Reply { response, printed }) = harness.hear(LOADING) else {
            // What the file printed as it loaded belongs to no grid.
            harness.peer.printed();
            return Ok(harness);
        };
        let why = match response {
            Response::Lacks(what) => bail!(what),
            Response::Timeout => "does not finish loading; remove its top-level code".into(),
            Response::Fault(fault) => format!("does not load: {fault}"),
            _ => "does not load:".into(),
        };
        bail!(DoesNotCompile(format!("{} {why}{}", folder.name, excerpt::tail(&printed))))
    }

    /// Calls the solution once. After a crash or a timeout, the process is of no more use.
    pub fn ask(&mut self, grid: &Grid, timeout: Duration) -> Reply {
        self.peer.send_grid(grid);
        self.peer.send(&format!("run {} 1", grid[0][0]));
        match self.answers(timeout) {
            Ok((_, answers)) => self.reply(Response::parse(&answers[0])),
            Err(reply) => reply,
        }
    }

    /// Waits for the time that some calls took, and for their answers, of which there is at least one.
    pub(crate) fn answers(&mut self, wait: Duration) -> Result<(Duration, Vec<String>), Reply> {
        let text = self.hear(wait)?;
        let (nanos, answers) = text.split_once('\t').unwrap_or_default();
        let time = Duration::from_nanos(nanos.parse().unwrap_or(0));
        // Padding with infinity can make a whole answer a float.
        let answer = |text: &str| text.trim_end_matches(".0").into();
        Ok((time, answers.split('\t').map(answer).collect()))
    }

    /// The text of the next message that is no note, unless the solution has failed.
    pub(crate) fn hear(&mut self, wait: Duration) -> Result<String, Reply> {
        let response = loop {
            let message = match self.peer.receive(wait) {
                Ok(message) => self.folder.rename(&message),
                Err(Ending::Exit(status)) => break Response::Crash(Some(status)),
                Err(Ending::Timeout) => break Response::Timeout,
            };
            match message.split_once(' ').unwrap_or((&message, "")) {
                ("note", note) => self.notes.push(note.into()),
                ("threw", _) => break Response::Crash(None),
                ("lacks", what) => {
                    let name = &self.folder.name;
                    break Response::Lacks(format!("{name} could not be checked: {what}"));
                }
                (_, text) => return Ok(text.into()),
            }
        };
        Err(self.reply(response))
    }

    fn reply(&mut self, mut response: Response) -> Reply {
        let mut printed = self.peer.printed();
        // A long report can take more time to write than the call had left.
        if let Response::Crash(Some(_)) | Response::Timeout = response {
            if let Some(fault) = sanitizer::take_fault(&mut printed, &self.folder.name) {
                response = Response::Fault(fault);
            }
            printed = regex(self.folder.language.noise).replace_all(&printed, "").into();
        }
        Reply { response, printed: self.folder.rename(&printed) }
    }
}
