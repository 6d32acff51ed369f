// What each number of the Linux back ends is, by the system's headers. LayoutsTest defines
// Class_FIELD for every one of them, and a definition that is not used here is an error.
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/close_range.h>
#include <linux/io_uring.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pwd.h>
#include <grp.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stddef.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <termios.h>

#define SAME(ours, theirs) _Static_assert((ours) == (long long)(theirs), #ours " is not " #theirs);
#define AT(ours, type, field) SAME(ours, offsetof(struct type, field))
#define SIZE(ours, type) SAME(ours, sizeof(struct type))
#define HOLDS(ours, type) _Static_assert((ours) >= sizeof(type), #ours " is too small");
#define OWN(choice) _Static_assert(sizeof(choice), "");

SAME(CFunction_EINTR, -EINTR) SAME(Errno_EAGAIN, -EAGAIN) SAME(Errno_EINPROGRESS, -EINPROGRESS)
OWN(Errno_OFFSET)

SAME(LinuxBackend_CLOEXEC, O_CLOEXEC) SAME(LinuxBackend_CLOEXEC, EPOLL_CLOEXEC)
SAME(LinuxBackend_CLOEXEC, SOCK_CLOEXEC) SAME(LinuxBackend_CLOEXEC, EFD_CLOEXEC)
SAME(LinuxBackend_NONBLOCK, O_NONBLOCK) SAME(LinuxBackend_NONBLOCK, SOCK_NONBLOCK)
SAME(LinuxBackend_NONBLOCK, EFD_NONBLOCK) SAME(EpollBackend_CTL_ADD, EPOLL_CTL_ADD)
SAME(EpollBackend_CTL_DEL, EPOLL_CTL_DEL) SAME(EpollBackend_CTL_MOD, EPOLL_CTL_MOD)
SAME(EpollBackend_EPOLLIN, EPOLLIN) SAME(EpollBackend_EPOLLOUT, EPOLLOUT)
SAME(EpollBackend_EPOLLET, (int)EPOLLET)
SIZE(EpollBackend_EVENT_SIZE, epoll_event) AT(EpollBackend_EVENT_DATA, epoll_event, data)

SAME(Ring_SETUP, SYS_io_uring_setup) SAME(Ring_ENTER, SYS_io_uring_enter)
SAME(Ring_REGISTER, SYS_io_uring_register) SAME(Ring_ETIME, -ETIME) SAME(Ring_POLLIN, POLLIN)
SAME(Ring_HAS_BUFFER, IORING_CQE_F_BUFFER) SAME(Ring_MORE_TO_COME, IORING_CQE_F_MORE)
SAME(Ring_BUFFER_SHIFT, IORING_CQE_BUFFER_SHIFT) SAME(Ring_OFFSET_OF_REQUESTS, IORING_OFF_SQES)
SAME(Ring_SETUP_FLAGS, IORING_SETUP_CQSIZE | IORING_SETUP_R_DISABLED | IORING_SETUP_SUBMIT_ALL |
     IORING_SETUP_TASKRUN_FLAG | IORING_SETUP_SINGLE_ISSUER | IORING_SETUP_DEFER_TASKRUN)
SAME(Ring_ENTER_GETEVENTS, IORING_ENTER_GETEVENTS) SAME(Ring_ENTER_EXT_ARG, IORING_ENTER_EXT_ARG)
SAME(Ring_REGISTER_ENABLE_RINGS, IORING_REGISTER_ENABLE_RINGS)
SAME(Ring_REGISTER_PBUF_RING, IORING_REGISTER_PBUF_RING)
SAME(Ring_KERNEL_HAS_WORK, IORING_SQ_CQ_OVERFLOW | IORING_SQ_TASKRUN)
SAME(Ring_OP_POLL_ADD, IORING_OP_POLL_ADD) SAME(Ring_OP_ASYNC_CANCEL, IORING_OP_ASYNC_CANCEL)
SAME(Ring_OP_RECV, IORING_OP_RECV) SAME(Ring_BUFFER_SELECT, IOSQE_BUFFER_SELECT)
SAME(Ring_SKIP_SUCCESS, IOSQE_CQE_SKIP_SUCCESS)
SAME(Ring_RECV_FLAGS, IORING_RECVSEND_POLL_FIRST | IORING_RECV_MULTISHOT)
SIZE(Ring_PARAMS_SIZE, io_uring_params) AT(Ring_PARAM_CQ_ENTRIES, io_uring_params, cq_entries)
AT(Ring_PARAM_FLAGS, io_uring_params, flags) AT(Ring_PARAM_SQ_HEAD, io_uring_params, sq_off.head)
AT(Ring_PARAM_SQ_TAIL, io_uring_params, sq_off.tail) AT(Ring_PARAM_SQ_FLAGS, io_uring_params, sq_off.flags)
AT(Ring_PARAM_SQ_ARRAY, io_uring_params, sq_off.array) AT(Ring_PARAM_CQ_HEAD, io_uring_params, cq_off.head)
AT(Ring_PARAM_CQ_TAIL, io_uring_params, cq_off.tail) AT(Ring_PARAM_CQES, io_uring_params, cq_off.cqes)
SIZE(Ring_SQE_SIZE, io_uring_sqe) AT(Ring_SQE_FLAGS, io_uring_sqe, flags)
AT(Ring_SQE_IOPRIO, io_uring_sqe, ioprio) AT(Ring_SQE_FD, io_uring_sqe, fd)
AT(Ring_SQE_ADDR, io_uring_sqe, addr) AT(Ring_SQE_POLL_EVENTS, io_uring_sqe, poll32_events)
AT(Ring_SQE_USER_DATA, io_uring_sqe, user_data)
SIZE(Ring_CQE_SIZE, io_uring_cqe) AT(Ring_CQE_RESULT, io_uring_cqe, res) AT(Ring_CQE_FLAGS, io_uring_cqe, flags)
SIZE(Ring_WAIT_SIZE, io_uring_getevents_arg) AT(Ring_WAIT_TIMESPEC, io_uring_getevents_arg, ts)
SIZE(Ring_BUF_REG_SIZE, io_uring_buf_reg)
OWN(Ring_UNWANTED) OWN(Ring_REQUESTS) OWN(Ring_COMPLETIONS)
OWN(UringBackend_EPOLL_TAG) OWN(UringStream_HANG_UP) OWN(UringStream_NOT_ENDED)

SIZE(ReceiveBuffers_ENTRY_SIZE, io_uring_buf) AT(ReceiveBuffers_ENTRY_LENGTH, io_uring_buf, len)
AT(ReceiveBuffers_ENTRY_ID, io_uring_buf, bid) AT(ReceiveBuffers_TAIL, io_uring_buf_ring, tail)
OWN(ReceiveBuffers_NONE) OWN(ReceiveBuffers_COUNT) OWN(ReceiveBuffers_SIZE) OWN(ReceiveBuffers_FIRST_BUFFER)
SAME(Mapping_READ_AND_WRITE, PROT_READ | PROT_WRITE) SAME(Mapping_SHARED, MAP_SHARED)
SAME(Mapping_PRIVATE_ANONYMOUS, MAP_PRIVATE | MAP_ANONYMOUS)

SAME(SocketAddresses_AF_UNIX, AF_UNIX) SAME(SocketAddresses_AF_INET, AF_INET)
SAME(SocketAddresses_AF_INET6, AF_INET6) SIZE(SocketAddresses_STORAGE_SIZE, sockaddr_storage)
AT(SocketAddresses_PORT, sockaddr_in, sin_port) AT(SocketAddresses_PORT, sockaddr_in6, sin6_port)
AT(SocketAddresses_IN_ADDRESS, sockaddr_in, sin_addr) SIZE(SocketAddresses_IN_SIZE, sockaddr_in)
AT(SocketAddresses_IN6_ADDRESS, sockaddr_in6, sin6_addr) AT(SocketAddresses_IN6_SCOPE, sockaddr_in6, sin6_scope_id)
SIZE(SocketAddresses_IN6_SIZE, sockaddr_in6) AT(SocketAddresses_UN_PATH, sockaddr_un, sun_path)
SAME(SocketAddresses_UN_PATH_SIZE, sizeof(((struct sockaddr_un *)0)->sun_path))

SAME(SocketSettings_IP, IPPROTO_IP) SAME(SocketSettings_SOCKET, SOL_SOCKET)
SAME(SocketSettings_TCP, IPPROTO_TCP) SAME(SocketSettings_IPV6, IPPROTO_IPV6)
SIZE(SocketSettings_IP_MREQN_SIZE, ip_mreqn) SIZE(SocketSettings_IPV6_MREQ_SIZE, ipv6_mreq)
SIZE(SocketSettings_LINGER_SIZE, linger) SIZE(SocketSettings_REQUEST_SIZE, group_source_req)
SAME(SocketSettings_MCAST_JOIN_SOURCE_GROUP, MCAST_JOIN_SOURCE_GROUP)
SAME(SocketSettings_MCAST_LEAVE_SOURCE_GROUP, MCAST_LEAVE_SOURCE_GROUP)
AT(SocketSettings_REQUEST_GROUP, group_source_req, gsr_group)
AT(SocketSettings_REQUEST_SOURCE, group_source_req, gsr_source)
SAME(LinuxSocket_MSG_NOSIGNAL, MSG_NOSIGNAL) SAME(LinuxStream_SHUT_WR, SHUT_WR)
SAME(LinuxNetwork_SOCK_STREAM, SOCK_STREAM) SAME(LinuxNetwork_SOCK_DGRAM, SOCK_DGRAM)

struct parcel { struct msghdr message; struct iovec vector; struct cmsghdr rights; };
SAME(LinuxCourier_SOL_SOCKET, SOL_SOCKET) SAME(LinuxCourier_SCM_RIGHTS, SCM_RIGHTS)
SAME(LinuxCourier_MSG_CMSG_CLOEXEC, MSG_CMSG_CLOEXEC)
AT(LinuxCourier_IOV, msghdr, msg_iov) AT(LinuxCourier_IOV_COUNT, msghdr, msg_iovlen)
AT(LinuxCourier_CONTROL, msghdr, msg_control) AT(LinuxCourier_CONTROL_LENGTH, msghdr, msg_controllen)
AT(LinuxCourier_VECTOR, parcel, vector) AT(LinuxCourier_VECTOR_LENGTH, parcel, vector.iov_len)
AT(LinuxCourier_RIGHTS, parcel, rights) AT(LinuxCourier_RIGHTS_LEVEL, parcel, rights.cmsg_level)
AT(LinuxCourier_RIGHTS_TYPE, parcel, rights.cmsg_type)
SAME(LinuxCourier_RIGHTS_DESCRIPTOR, offsetof(struct parcel, rights) + CMSG_LEN(0))
SAME(LinuxCourier_RIGHTS_LENGTH, CMSG_LEN(sizeof(int))) OWN(LinuxCourier_MOST_UNTAKEN) OWN(LinuxCourier_NONE)

AT(LinuxNames_SOCKET_TYPE, addrinfo, ai_socktype) AT(LinuxNames_ADDRESS_LENGTH, addrinfo, ai_addrlen)
AT(LinuxNames_ADDRESS, addrinfo, ai_addr) AT(LinuxNames_NEXT, addrinfo, ai_next) SIZE(LinuxNames_SIZE, addrinfo)
SAME(LinuxNames_NI_MAXHOST, NI_MAXHOST) SAME(LinuxNames_NI_NAMEREQD, NI_NAMEREQD)

SIZE(Statx_SIZE, statx) SAME(Statx_WANTED, STATX_BASIC_STATS | STATX_BTIME)
AT(Statx_BLKSIZE, statx, stx_blksize) AT(Statx_NLINK, statx, stx_nlink) AT(Statx_UID, statx, stx_uid)
AT(Statx_GID, statx, stx_gid) AT(Statx_MODE, statx, stx_mode) AT(Statx_INO, statx, stx_ino)
AT(Statx_FILE_SIZE, statx, stx_size) AT(Statx_BLOCKS, statx, stx_blocks) AT(Statx_ATIME, statx, stx_atime)
AT(Statx_BTIME, statx, stx_btime) AT(Statx_CTIME, statx, stx_ctime) AT(Statx_MTIME, statx, stx_mtime)
AT(Statx_RDEV, statx, stx_rdev_major) AT(Statx_DEV, statx, stx_dev_major)

SAME(LinuxFiles_AT_FDCWD, AT_FDCWD) SAME(LinuxFiles_AT_SYMLINK_NOFOLLOW, AT_SYMLINK_NOFOLLOW)
SAME(LinuxFiles_AT_EMPTY_PATH, AT_EMPTY_PATH) SIZE(LinuxFiles_STATFS_FIELDS * 8, statfs)
SAME(LinuxAttributes_UTIME_OMIT, UTIME_OMIT) SAME(LinuxTree_PATH_MAX, PATH_MAX)
SAME(LinuxDirectory_GETDENTS64, SYS_getdents64) AT(LinuxDirectory_RECLEN, dirent64, d_reclen)
AT(LinuxDirectory_TYPE, dirent64, d_type) AT(LinuxDirectory_NAME, dirent64, d_name)
SAME(DT_DIR << LinuxDirectory_TYPE_SHIFT, S_IFDIR) OWN(LinuxDirectory_BUFFER_SIZE)

SAME(InheritedStreams_F_DUPFD_CLOEXEC, F_DUPFD_CLOEXEC) SAME(LinuxStream_MSG_DONTWAIT, MSG_DONTWAIT)
SAME(LinuxStream_MSG_MORE, MSG_MORE)
SAME(InheritedStreams_POLLIN, POLLIN) SAME(InheritedStreams_POLLOUT, POLLOUT)
SAME(LinuxPipe_F_SETFL, F_SETFL) SAME(LinuxSharing_F_GETFL, F_GETFL)
SAME(LinuxPipes_O_WRONLY, O_WRONLY) SAME(LinuxPipes_O_NOCTTY, O_NOCTTY)
SAME(LinuxTerminal_TCSANOW, TCSANOW) SAME(LinuxTerminal_TIOCGWINSZ, TIOCGWINSZ) SAME(LinuxTerminal_TIOCGPTN, TIOCGPTN)
SIZE(LinuxTerminal_TERMIOS_SIZE, termios) AT(LinuxTerminal_OUTPUT_FLAGS, termios, c_oflag)

SAME(LinuxProcesses_AF_UNIX, AF_UNIX) SAME(LinuxProcesses_SOCK_STREAM, SOCK_STREAM)
SAME(LinuxProcesses_F_DUPFD_CLOEXEC, F_DUPFD_CLOEXEC) SAME(LinuxProcess_SYS_PIDFD_OPEN, SYS_pidfd_open)
SAME(LinuxProcess_WNOHANG, WNOHANG) SAME(LinuxProcess_SIGKILL, SIGKILL)
SAME(PosixSpawn_SETSIGDEF, POSIX_SPAWN_SETSIGDEF) SAME(PosixSpawn_SETSIGMASK, POSIX_SPAWN_SETSIGMASK)
SAME(PosixSpawn_SETSID, POSIX_SPAWN_SETSID) SAME(PosixSpawn_O_RDWR, O_RDWR)
SAME(PosixSpawn_SIGSET_SIZE, sizeof(sigset_t))
HOLDS(PosixSpawn_STRUCT_SIZE, posix_spawnattr_t) HOLDS(PosixSpawn_STRUCT_SIZE, posix_spawn_file_actions_t)

SAME(LinuxSystem_PRIO_PROCESS, PRIO_PROCESS) SAME(LinuxSystem_SYS_GETPRIORITY, SYS_getpriority)
SAME(LinuxSystem_SCHED_OTHER, SCHED_OTHER) SAME(LinuxSystem_SCHED_BATCH, SCHED_BATCH)
SAME(LinuxSystem_PRIORITY_BIAS, PRIO_MAX) SAME(LinuxSystem_CLOSE_RANGE_CLOEXEC, CLOSE_RANGE_CLOEXEC)
SAME(LinuxSystem_RUSAGE_SELF, RUSAGE_SELF) SAME(LinuxSystem_RUSAGE_THREAD, RUSAGE_THREAD)
SIZE(LinuxSystem_RUSAGE_WORDS * 8, rusage) SIZE(LinuxSystem_ENTRY_SIZE, passwd)
HOLDS(LinuxSystem_ENTRY_SIZE, struct group) AT(LinuxSystem_ID_OFFSET, group, gr_gid)
AT(LinuxSystem_ID_OFFSET, passwd, pw_uid) AT(LinuxSystem_GID_OFFSET, passwd, pw_gid)
AT(LinuxSystem_HOME_OFFSET, passwd, pw_dir) AT(LinuxSystem_SHELL_OFFSET, passwd, pw_shell)
OWN(LinuxSystem_MICROS) OWN(LinuxSystem_ENTRY_TEXT_SIZE)

SAME(Inotify_MODIFY, IN_MODIFY) SAME(Inotify_ATTRIB, IN_ATTRIB) SAME(Inotify_MOVED_FROM, IN_MOVED_FROM)
SAME(Inotify_MOVED_TO, IN_MOVED_TO) SAME(Inotify_CREATE, IN_CREATE) SAME(Inotify_DELETE, IN_DELETE)
SAME(Inotify_MOVE_SELF, IN_MOVE_SELF) SAME(Inotify_QUEUE_OVERFLOW, IN_Q_OVERFLOW) SAME(Inotify_IGNORED, IN_IGNORED)
SAME(Inotify_WANTED, IN_MODIFY | IN_ATTRIB | IN_MOVE | IN_CREATE | IN_DELETE | IN_MOVE_SELF)
SAME(Inotify_POLLIN, POLLIN) AT(Inotify_MASK, inotify_event, mask) AT(Inotify_NAME_SIZE, inotify_event, len)
AT(Inotify_NAME, inotify_event, name) OWN(Inotify_BUFFER_SIZE) OWN(LinuxWatches_NONE)
SAME(LinuxWatches_APPEARED, IN_CREATE | IN_MOVED_TO) SAME(LinuxWatches_CHANGED, IN_MODIFY | IN_ATTRIB)

OWN(LinuxShelf_TAKE_FROM) OWN(LinuxShelf_PUT_INTO) SAME(LinuxShelf_SHUT_WR, SHUT_WR)
SAME(LinuxShelf_F_SETLKW, F_SETLKW) SAME(LinuxShelf_F_WRLCK, F_WRLCK)
SAME(QuitSignal_SIGQUIT, SIGQUIT) SAME(QuitSignal_SIG_IGN, SIG_IGN)
HOLDS(QuitSignal_SIGACTION_SIZE, struct sigaction) OWN(QuitSignal_LOOK_EVERY_NANOS)
