<?php

declare(strict_types=1);

// Each plugin has this file as client/autoload.php, and requires it once.
spl_autoload_register(static function (string $class): void {
    if (
        preg_match('/^Retold\\\\Client\\\\(\w+)$/D', $class, $found) &&
        is_file($file = __DIR__ . "/src/$found[1].php")
    ) {
        require $file;
    }
});
