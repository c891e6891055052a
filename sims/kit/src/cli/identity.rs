//! Telling whether two names, or a name and a stream, are one file.

use std::path::Path;

/// One of the process's standard streams.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stream {
    Input,
    Output,
    Error,
}

/// The same for every way to reach a file: by links, by `..`, or through a descriptor.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Identity(#[cfg(unix)] (u64, u64), #[cfg(not(unix))] std::path::PathBuf);

#[cfg(unix)]
impl Identity {
    pub(super) fn of_path(path: &Path) -> Option<Self> {
        path.metadata().ok().map(Self::of)
    }

    pub(super) fn of_stream(stream: Stream) -> Option<Self> {
        use std::os::fd::AsFd;
        let descriptor = match stream {
            Stream::Input => std::io::stdin().as_fd().try_clone_to_owned(),
            Stream::Output => std::io::stdout().as_fd().try_clone_to_owned(),
            Stream::Error => std::io::stderr().as_fd().try_clone_to_owned(),
        };
        std::fs::File::from(descriptor.ok()?).metadata().ok().map(Self::of)
    }

    fn of(metadata: std::fs::Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self((metadata.dev(), metadata.ino()))
    }
}

#[cfg(not(unix))]
impl Identity {
    pub(super) fn of_path(path: &Path) -> Option<Self> {
        path.canonicalize().ok().map(Self)
    }

    pub(super) fn of_stream(_: Stream) -> Option<Self> {
        None
    }
}
