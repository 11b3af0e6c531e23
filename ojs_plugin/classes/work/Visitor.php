<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes\work;

use PKP\config\Config;

/**
 * By default OJS runs jobs and tasks at the end of whichever request comes next, perhaps an author's, and that person
 * waits for them. So the service is called there only once the answer has been sent. Where PHP cannot send it early,
 * as under Apache's module, editors' pages ask for the work in a request of its own.
 */
final class Visitor
{
    /** Ends the request, if there is one. False if somebody would still be waiting. */
    public static function letGo(): bool
    {
        foreach (['fastcgi_finish_request', 'litespeed_finish_request'] as $finish) {
            if (function_exists($finish)) {
                ignore_user_abort(true);
                $finish();
                return true;
            }
        }
        return PHP_SAPI === 'cli';
    }

    /** Whether the site leaves its jobs or tasks to visits. */
    public static function drivesWork(): bool
    {
        return Config::getVar('queues', 'job_runner', true) || Config::getVar('schedule', 'task_runner', true);
    }
}
