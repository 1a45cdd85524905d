#include "tests/app/slurm_cluster.h"

#include <QRandomGenerator>
#include <QSysInfo>
#include <QTest>
#include <csignal>
#include <ranges>

#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "engine/io/program.h"

namespace fieldscope::test {
namespace {

constexpr const char* configuration = R"(ClusterName=test
SlurmctldHost={host}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmctldPort={controller_port}
SlurmdPort={node_port}
AuthInfo=socket={folder}/munge.socket,cred_expire=5
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0,requeue_delay=5
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=node NodeHostname={host} CPUs=2
PartitionName=all Nodes=node Default=YES
)";

int free_port() {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  const int probe = socket(AF_INET, SOCK_STREAM, 0);
  if (bind(probe, reinterpret_cast<sockaddr*>(&address), size) == 0)
    getsockname(probe, reinterpret_cast<sockaddr*>(&address), &size);
  close(probe);
  return ntohs(address.sin_port);
}

void start_daemon(QProcess& daemon, const std::string& command) {
  daemon.setProcessChannelMode(QProcess::MergedChannels);
  daemon.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
  daemon.startCommand(QString::fromStdString(command));
}

}  // namespace

std::string SlurmCluster::obstacle() {
  for (const std::string program : {"munged", "slurmctld", "slurmd", "sbatch"}) {
    if (!find_program(program)) return "needs " + program;
  }
  return geteuid() == 0 ? "" : "needs root, as slurmd does";
}

std::string SlurmCluster::ask(const QString& command) {
  QProcess client;
  client.setProcessChannelMode(QProcess::MergedChannels);
  client.startCommand(command);
  client.waitForFinished();
  return client.readAll().trimmed().toStdString();
}

SlurmCluster::SlurmCluster() {
  const std::string folder = folder_.path();
  std::array<quint32, 32> key{};
  QRandomGenerator::system()->fillRange(key.data(), key.size());
  write_file(folder_ / "munge.key", {reinterpret_cast<const char*>(key.data()), sizeof key});
  write_file(folder_ / "slurm.conf",
             fmt::format(fmt::runtime(configuration), fmt::arg("folder", folder),
                         fmt::arg("host", QSysInfo::machineHostName().section('.', 0, 0).toStdString()),
                         fmt::arg("controller_port", free_port()), fmt::arg("node_port", free_port())));
  qputenv("SLURM_CONF", (folder_ / "slurm.conf").c_str());

  start_daemon(daemons_[0],
               fmt::format("munged --foreground --force --key-file={0}/munge.key --socket={0}/munge.socket "
                           "--pid-file={0}/munge.pid --seed-file={0}/munge.seed",
                           folder));
  if (QTest::qWaitFor([&] { return exists(folder_ / "munge.socket"); }, 30'000)) {
    start_daemon(daemons_[1], "slurmctld -D");
    start_daemon(daemons_[2], "slurmd -D -N node");
    if (QTest::qWaitFor([] { return ask("sinfo --noheader --format=%T") == "idle"; }, 60'000)) return;
  }
  std::string logs;
  for (QProcess& daemon : daemons_) logs += daemon.readAll().toStdString();
  throw std::runtime_error("Slurm did not start:\n" + logs);
}

SlurmCluster::~SlurmCluster() {
  ask("scancel --partition=all");
  std::ignore = QTest::qWaitFor([] { return ask("squeue --noheader").empty(); }, 40'000);
  for (QProcess& daemon : daemons_ | std::views::reverse) {
    daemon.terminate();
    daemon.waitForFinished();
  }
  qunsetenv("SLURM_CONF");
}

}  // namespace fieldscope::test
