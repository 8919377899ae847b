/* Loaded with LD_PRELOAD, this shows a program the Raspberry Pi in the folder $PI_ROOT.
 *
 * The Pi's own paths lead into that folder. There each device file is a Unix socket, and each ioctl
 * on it is one message to kernel.py and one back: a 32-bit request or errno, and then the data.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/gpio.h>
#include <linux/i2c-dev.h>
#include <linux/i2c.h>
#include <linux/spi/spidev.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define MOVED(path) moved(path, (char[PATH_MAX]){0})
#define OPEN_REQUEST 0
#define GPIO_IOC_MAGIC 0xB4
#define I2C_IOC_MAGIC 0x07

static const char *moved(const char *path, char *buffer) {
    static const char *const prefixes[] = {
        "/dev/gpio", "/dev/spidev", "/dev/i2c-", "/proc/device-tree", "/proc/asound",
        "/sys/class/hwmon", NULL,
    };
    int is_the_pis = !strcmp(path, "/dev");
    for (const char *const *prefix = prefixes; *prefix; prefix++)
        is_the_pis |= !strncmp(path, *prefix, strlen(*prefix));
    if (!is_the_pis) return path;
    snprintf(buffer, PATH_MAX, "%s%s", getenv("PI_ROOT"), path);
    return buffer;
}

/* Sends a request in two parts. The reply's data goes to `reply`. */
static int ask(int device, uint32_t request, void *head, size_t head_size, void *body,
               size_t body_size, void *reply, size_t reply_size) {
    static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER; /* lgpio's PWM is a thread. */
    int32_t error = EIO;
    struct iovec out[] = {{&request, 4}, {head, head_size}, {body, body_size}};
    struct iovec in[] = {{&error, 4}, {reply, reply_size}};
    struct msghdr question = {.msg_iov = out, .msg_iovlen = 3};
    struct msghdr answer = {.msg_iov = in, .msg_iovlen = 2};
    pthread_mutex_lock(&one_at_a_time);
    if (TEMP_FAILURE_RETRY(sendmsg(device, &question, MSG_NOSIGNAL)) > 0)
        TEMP_FAILURE_RETRY(recvmsg(device, &answer, 0));
    pthread_mutex_unlock(&one_at_a_time);
    errno = error;
    return error ? -1 : 0;
}

/* A new descriptor for a device, if its first request is granted. */
static int dial(struct sockaddr_un *address, uint32_t request, void *data, size_t size) {
    int device = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    if (!connect(device, (struct sockaddr *)address, sizeof *address) &&
        !ask(device, request, data, size, NULL, 0, NULL, 0))
        return device;
    int error = errno;
    close(device);
    errno = error;
    return -1;
}

static int open_anything(const char *path, int flags, mode_t mode) {
    const char *real_path = MOVED(path);
    int file = REAL(open64)(real_path, flags, mode);
    if (file >= 0 || errno != ENXIO || real_path == path) return file;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    strncpy(address.sun_path, real_path, sizeof address.sun_path - 1);
    return dial(&address, OPEN_REQUEST, NULL, 0);
}

int open(const char *path, int flags, ...) {
    va_list more;
    va_start(more, flags);
    mode_t mode = __OPEN_NEEDS_MODE(flags) ? va_arg(more, mode_t) : 0;
    va_end(more);
    return open_anything(path, flags, mode);
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));

DIR *opendir(const char *path) { return REAL(opendir)(MOVED(path)); }
int stat64(const char *path, struct stat64 *status) { return REAL(stat64)(MOVED(path), status); }
int lstat64(const char *path, struct stat64 *status) { return REAL(lstat64)(MOVED(path), status); }

/* A claimed line has a descriptor of its own, and is free again when that is closed. */
static int claim_line(int chip, struct gpio_v2_line_request *claim) {
    struct sockaddr_un address = {0};
    getpeername(chip, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    claim->fd = dial(&address, GPIO_V2_GET_LINE_IOCTL, claim, sizeof *claim);
    return claim->fd < 0 ? -1 : 0;
}

static int transfer_spi(int bus, struct spi_ioc_transfer *transfer) {
    void *out = (void *)(uintptr_t)transfer->tx_buf, *in = (void *)(uintptr_t)transfer->rx_buf;
    size_t size = transfer->len;
    return ask(bus, SPI_IOC_MESSAGE(1), &transfer->speed_hz, 4, out, size, in, size) ?: (int)size;
}

static int transfer_i2c(int bus, struct i2c_smbus_ioctl_data *transfer) {
    uint8_t head[] = {transfer->read_write, transfer->command, transfer->size};
    size_t size = sizeof *transfer->data;
    return ask(bus, I2C_SMBUS, head, sizeof head, transfer->data, size, transfer->data, size);
}

int ioctl(int device, unsigned long long_request, ...) {
    va_list more;
    va_start(more, long_request);
    void *data = va_arg(more, void *);
    va_end(more);
    uint32_t request = long_request;
    switch (request) {
    case GPIO_V2_GET_LINE_IOCTL: return claim_line(device, data);
    case SPI_IOC_MESSAGE(1): return transfer_spi(device, data);
    case I2C_SMBUS: return transfer_i2c(device, data);
    case I2C_SLAVE: return ask(device, request, &(uint8_t){(uintptr_t)data}, 1, NULL, 0, NULL, 0);
    case I2C_FUNCS: return ask(device, request, NULL, 0, NULL, 0, data, sizeof(uint32_t));
    }
    int type = _IOC_TYPE(request), size = _IOC_SIZE(request);
    if (type == GPIO_IOC_MAGIC || type == SPI_IOC_MAGIC || type == I2C_IOC_MAGIC)
        return ask(device, request, data, size, NULL, 0, data, size);
    return REAL(ioctl)(device, long_request, data);
}
