//! Landlock guards files and signals, and a seccomp filter refuses the calls that it cannot judge.
//!
//! Both bind a thread and all that it starts. So a program is spawned from a thread that is made
//! for the purpose, which needs no `fork`, and leaves the program nothing of gridcheck to signal.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, io, thread};

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, make_bitflags, path_beneath_rules,
};
use nix::libc;
use seccompiler::{BackendError, BpfProgram, SeccompAction, SeccompFilter};

use crate::confinement::Rights;

/// The first that guards truncation.
const OLDEST: ABI = ABI::V3;
/// The first that guards named Unix sockets. What lies between the two is used if the kernel has it.
const NEWEST: ABI = ABI::V9;
const PLAIN_FILES: BitFlags<AccessFs> =
    make_bitflags!(AccessFs::{WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir});

/// An io_uring can open sockets too. `socketpair` stays, since runtimes use it as a pipe.
const NETWORK_CALLS: &[i64] = &[libc::SYS_socket, libc::SYS_io_uring_setup];
const METADATA_CALLS: &[i64] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    // fchmodat2, setxattrat, removexattrat and file_setattr, which have one number on all machines.
    452,
    463,
    466,
    469,
];
#[cfg(target_arch = "x86_64")]
const OLD_METADATA_CALLS: &[i64] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLD_METADATA_CALLS: &[i64] = &[];

pub(crate) struct Confinement {
    ruleset: RulesetCreated,
    filter: BpfProgram,
}

impl Confinement {
    pub(crate) fn new(rights: &Rights) -> io::Result<Self> {
        let ruleset = ruleset(rights).map_err(io::Error::other)?;
        Ok(Self { ruleset, filter: filter(rights).map_err(io::Error::other)? })
    }

    /// Calls `spawn` on a confined thread, which then ends.
    pub(crate) fn within<T: Send>(
        &self,
        spawn: impl FnOnce() -> io::Result<T> + Send,
    ) -> io::Result<T> {
        let confined = || {
            self.ruleset.try_clone()?.restrict_self().map_err(io::Error::other)?;
            seccompiler::apply_filter(&self.filter).map_err(io::Error::other)?;
            spawn()
        };
        thread::scope(|scope| {
            let spawner = thread::Builder::new().spawn_scoped(scope, confined)?;
            spawner.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

fn ruleset(rights: &Rights) -> Result<RulesetCreated, RulesetError> {
    let writing = AccessFs::from_write(NEWEST);
    // Through a device of its own, a program that runs as root could write the disk.
    let owning = writing & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let mut guarded = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_write(OLDEST))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(writing)?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?;
    if rights.readable.is_some() {
        guarded = guarded.handle_access(AccessFs::ReadFile)?;
    }
    // A rule for a link would be one for its target, which may be hidden.
    let readable = rights.readable.unwrap_or_default().iter().filter(|path| !path.is_symlink());
    // Semaphores, and so Python's multiprocessing, live in /dev/shm.
    let devices = ["/dev/null", "/dev/shm"].map(Path::new);
    guarded
        .create()?
        .add_rules(path_beneath_rules(rights.own.iter().chain(&devices), owning))?
        .add_rules(path_beneath_rules(rights.shared, PLAIN_FILES))?
        .add_rules(path_beneath_rules(readable, AccessFs::ReadFile))
}

fn filter(rights: &Rights) -> Result<BpfProgram, BackendError> {
    let mut refused = NETWORK_CALLS.to_vec();
    if !rights.changes_metadata {
        refused.extend(METADATA_CALLS.iter().chain(OLD_METADATA_CALLS));
    }
    let rules = BTreeMap::from_iter(refused.into_iter().map(|call| (call, Vec::new())));
    let refusal = SeccompAction::Errno(libc::EPERM as u32);
    SeccompFilter::new(rules, SeccompAction::Allow, refusal, env::consts::ARCH.try_into()?)?
        .try_into()
}
