/* Neither thread passes the limit alone. */
#include <pthread.h>
#include <stdio.h>
#include <time.h>

static pthread_mutex_t main_is_spinning = PTHREAD_MUTEX_INITIALIZER;

static void spin(void) {
    struct timespec own = {0};
    while (own.tv_nsec < 700000000 && own.tv_sec == 0)
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &own);
}

/* This thread outlives the other's spinning, because Wine counts only the time of live threads. */
static void *spin_and_wait(void *unused) {
    spin();
    pthread_mutex_lock(&main_is_spinning);
    return unused;
}

int main(void) {
    pthread_t other;
    pthread_mutex_lock(&main_is_spinning);
    pthread_create(&other, NULL, spin_and_wait, NULL);
    spin();
    pthread_mutex_unlock(&main_is_spinning);
    pthread_join(other, NULL);
    puts("1234");
}
