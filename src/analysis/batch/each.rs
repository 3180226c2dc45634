//! Work on the pool that is not a range of seeds, such as reading files of games.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};

use super::Runner;
use super::worker::Gathered;
use crate::error::{Error, Result};

type Task = Box<dyn FnOnce(&mut dyn FnMut() -> Result<()>) -> Result<Gathered> + Send>;

impl Runner {
    /// Does `work` on each item, and gives the results in order, or the first error in that order.
    /// The work calls its second argument after each game. That fails once the results are no longer wanted.
    pub(crate) fn each<T: Send + 'static, R: Send + 'static>(
        &self,
        items: Vec<T>,
        work: impl Fn(T, &mut dyn FnMut() -> Result<()>) -> Result<R> + Send + Sync + 'static,
    ) -> Result<Vec<R>> {
        let work = Arc::new(work);
        let task = |item| -> Task {
            let work = work.clone();
            Box::new(move |count| Ok(Box::new(work(item, count)?)))
        };
        let results = self.do_tasks(items.into_iter().map(task).collect())?.into_iter();
        Ok(results.map(|result| *result.downcast().expect("it was made as this type")).collect())
    }

    fn do_tasks(&self, tasks: Vec<Task>) -> Result<Vec<Gathered>> {
        let (games, (sender, receiver)) = (Arc::new(AtomicU64::new(0)), mpsc::channel());
        for (index, task) in tasks.into_iter().enumerate() {
            // The count is dropped when this function returns, which is how the workers hear of it.
            let (games, sender) = (Arc::downgrade(&games), sender.clone());
            self.pool.spawn_fifo(move || {
                let count = || games.upgrade().map(|games| _ = games.fetch_add(1, Ordering::Relaxed));
                let work = AssertUnwindSafe(|| task(&mut || count().ok_or_else(Error::interrupted)));
                if games.strong_count() > 0 {
                    let _ = sender.send((index, panic::catch_unwind(work)));
                }
            });
        }
        drop(sender);
        let (mut early, mut results) = (BTreeMap::new(), Vec::new());
        loop {
            match receiver.recv_timeout(Self::MONITOR_INTERVAL) {
                Ok((index, result)) => drop(early.insert(index, result)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(results),
            }
            while let Some(result) = early.remove(&results.len()) {
                results.push(result.unwrap_or_else(|panic| panic::resume_unwind(panic))?);
            }
            (self.monitor)(games.swap(0, Ordering::Relaxed))
                .continue_value()
                .ok_or_else(Error::interrupted)?;
        }
    }
}
